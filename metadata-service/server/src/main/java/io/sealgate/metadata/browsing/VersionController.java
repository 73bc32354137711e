package io.sealgate.metadata.browsing;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.primitives.Longs;
import io.sealgate.buckets.VersionIds;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListObjectsResponse;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.objects.ObjectListing;
import io.sealgate.metadata.volumes.Spelling;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "objects")
final class VersionController {
  /** A version's place among those of its key, and the key. It holds when that version has gone. */
  private static final Pattern CURSOR = Pattern.compile("(?s)(0|-[0-9]{1,19}):(.+)");

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record VersionPage(
      @Schema(description = "Whole prefixes, each ending in a slash.") List<String> folders,
      @Schema(description = "By key, and each key's newest first.") List<ListedVersion> versions,
      @Schema(description = "Give it as after, for the next page. Absent on the last.")
          @Nullable String next) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record ListedVersion(
      String key,
      @Schema(description = "The word null for one stored while versioning was off or suspended.")
          String versionId,
      boolean latest,
      boolean deleteMarker,
      long sizeBytes,
      Instant modifiedAt,
      @Schema(description = "governance or compliance.") @Nullable String retentionMode,
      @Nullable Instant retainedUntil,
      boolean legalHold) {
    static ListedVersion of(ObjectEntry entry) {
      ObjectSettings settings = entry.getSettings();
      String mode = Spelling.RETENTION.of(settings.getRetention().getMode());
      return new ListedVersion(
          entry.getKey(),
          VersionIds.of(entry),
          !entry.getNoncurrent(),
          entry.getDeleteMarker(),
          entry.getSizeBytes(),
          Instant.ofEpochSecond(entry.getModifiedEpochSeconds()),
          mode,
          mode == null ? null : Instant.ofEpochMilli(settings.getRetention().getUntilEpochMillis()),
          settings.getLegalHold());
    }
  }

  private final Volumes volumes;
  private final ObjectListing listing;

  VersionController(Volumes volumes, ObjectListing listing) {
    this.volumes = volumes;
    this.listing = listing;
  }

  @GetMapping("/api/v1/volumes/{name}/versions")
  @Allow(Who.VOLUME_LISTERS)
  @Operation(summary = "List a page of versions and delete markers: of one key, or under a prefix")
  VersionPage listVersions(
      @PathVariable String name,
      @RequestParam(defaultValue = "") String key,
      @RequestParam(defaultValue = "") String prefix,
      @Parameter(description = "Lists what is in folders, and not the folders.")
          @RequestParam(defaultValue = "false")
          boolean recursive,
      @RequestParam(defaultValue = "") String after,
      @RequestParam(defaultValue = "100") int limit) {
    RequestException.check(limit >= 1 && limit <= 1000, "The limit must be from 1 to 1000.");
    RequestException.check(key.isEmpty() || prefix.isEmpty(), "Give a key or a prefix, not both.");
    ListObjectsRequest all =
        ListObjectsRequest.newBuilder()
            .setVolumeId(volumes.requireBucket(name).getId())
            .setAllVersions(true)
            .setPrefix(key.isEmpty() ? prefix : key)
            .setDelimiter(recursive || !key.isEmpty() ? "" : "/")
            .build();
    VersionPage page = page(all, after, limit);
    if (key.isEmpty()) {
      return page;
    }
    // A key's own versions come before those of the longer keys that start with it.
    Predicate<ListedVersion> own = version -> version.key().equals(key);
    String next = page.next();
    return new VersionPage(
        List.of(),
        page.versions().stream().filter(own).toList(),
        next != null && page(all, next, 1).versions().stream().anyMatch(own) ? next : null);
  }

  private VersionPage page(ListObjectsRequest all, String after, int limit) {
    ListObjectsRequest.Builder request = all.toBuilder().setLimit(limit);
    if (!after.isEmpty()) {
      Matcher cursor = CURSOR.matcher(after);
      Long place = cursor.matches() ? Longs.tryParse(cursor.group(1)) : null;
      if (place == null) {
        throw new RequestException(
            Reason.INVALID, "The parameter after must be an earlier page's next.");
      }
      request.setAfterVersion(place).setAfter(cursor.group(2));
    }
    ListObjectsResponse page = listing.list(request.build());
    return new VersionPage(
        List.copyOf(page.getCommonPrefixesList()),
        page.getObjectsList().stream().map(ListedVersion::of).toList(),
        page.getTruncated() ? cursorAfter(page) : null);
  }

  private static String cursorAfter(ListObjectsResponse page) {
    boolean endsInFolder = page.getCommonPrefixesList().contains(page.getNextAfter());
    return (endsInFolder ? 0 : page.getObjectsList().getLast().getVersion())
        + ":"
        + page.getNextAfter();
  }
}
