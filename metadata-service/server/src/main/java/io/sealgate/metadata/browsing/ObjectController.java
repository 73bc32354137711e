package io.sealgate.metadata.browsing;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListObjectsResponse;
import io.sealgate.contract.LookupBatch;
import io.sealgate.contract.LookupResult;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.objects.Lookups;
import io.sealgate.metadata.objects.ObjectListing;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/volumes/{name}")
@Tag(name = "objects")
final class ObjectController {

  private static final long MAX_UPLOAD_BYTES = 5L << 30;
  private static final String BYTES = "application/octet-stream";

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record ObjectPage(
      @Schema(description = "Whole prefixes, each ending in a slash.") List<String> folders,
      List<ListedObject> objects,
      @Schema(description = "Give it as after, for the next page. Absent on the last.")
          @Nullable String next) {}

  record ListedObject(String key, long sizeBytes, Instant modifiedAt) {}

  private final Volumes volumes;
  private final ObjectListing listing;
  private final Lookups lookups;
  private final Transfers transfers;

  ObjectController(Volumes volumes, ObjectListing listing, Lookups lookups, Transfers transfers) {
    this.volumes = volumes;
    this.listing = listing;
    this.lookups = lookups;
    this.transfers = transfers;
  }

  @GetMapping("/objects")
  @Allow(Who.VOLUME_LISTERS)
  @Operation(summary = "List a page of the objects and folders whose keys start with a prefix")
  ObjectPage listObjects(
      @PathVariable String name,
      @RequestParam(defaultValue = "") String prefix,
      @RequestParam(defaultValue = "") String after,
      @RequestParam(defaultValue = "100") int limit) {
    RequestException.check(limit >= 1 && limit <= 1000, "The limit must be from 1 to 1000.");
    ListObjectsResponse page =
        listing.list(
            ListObjectsRequest.newBuilder()
                .setVolumeId(volumes.requireBucket(name).getId())
                .setPrefix(prefix)
                .setDelimiter("/")
                .setAfter(after)
                .setLimit(limit)
                .build());
    return new ObjectPage(
        List.copyOf(page.getCommonPrefixesList()),
        page.getObjectsList().stream()
            .map(entry ->
                new ListedObject(
                    entry.getKey(),
                    entry.getSizeBytes(),
                    Instant.ofEpochSecond(entry.getModifiedEpochSeconds())))
            .toList(),
        page.getTruncated() ? page.getNextAfter() : null);
  }

  @GetMapping("/object")
  @Allow(Who.VOLUME_READERS)
  @Operation(
      summary = "Download an object, or a Range of it",
      description = "Damage gives 502 or, once the reply is under way, cuts it short.")
  @ApiResponse(responseCode = "200", description = "OK", content = @Content(mediaType = BYTES))
  void downloadObject(
      @PathVariable String name,
      @RequestParam String key,
      @RequestParam(required = false) @Nullable String versionId,
      Caller caller,
      HttpServletRequest request,
      HttpServletResponse reply) {
    transfers.download(object(name, key, versionId), caller, request, reply);
  }

  @PutMapping("/object")
  @Allow(Who.VOLUME_WRITERS)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Store the body, of at most 5 GiB, as an object")
  void uploadObject(
      @PathVariable String name,
      @RequestParam String key,
      @Parameter(description = "Without it, a key that is taken gives 409.")
          @RequestParam(defaultValue = "false")
          boolean replace,
      Caller caller,
      HttpServletRequest request) {
    ObjectName object = object(name, key, null);
    RequestException.check(
        request.getContentLengthLong() >= 0, "An upload needs a Content-Length.");
    RequestException.check(
        request.getContentLengthLong() <= MAX_UPLOAD_BYTES,
        "An upload here is at most 5 GiB; an S3 client can send larger objects.");
    // The commit decides. This only spares a body that would be refused.
    if (!replace && find(object).hasObject()) {
      throw new RequestException(Reason.CONFLICT, "There is an object with this key already.");
    }
    transfers.upload(object, replace, caller, request);
  }

  @DeleteMapping("/object")
  @Allow(Who.VOLUME_WRITERS)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(
      summary = "Delete an object, or one of its versions",
      description =
          "With versioning, a delete marker takes the object's place. A version or marker that is named is deleted for good.")
  void deleteObject(
      @PathVariable String name,
      @RequestParam String key,
      @RequestParam(required = false) @Nullable String versionId,
      @Parameter(
              description = "For the owner and administrators: overrides a governance retention.")
          @RequestParam(defaultValue = "false")
          boolean bypassGovernance,
      Caller caller) {
    ObjectName object = object(name, key, versionId);
    // S3 would report success for a mistyped id.
    if (versionId != null && find(object).getFoundCase() == LookupResult.FoundCase.FOUND_NOT_SET) {
      throw new RequestException(Reason.NOT_FOUND, "The object has no such version.");
    }
    transfers.delete(object, bypassGovernance, caller);
  }

  @PostMapping("/object/restore")
  @Allow(Who.VOLUME_WRITERS)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Make a copy of a version the current one")
  void restoreVersion(
      @PathVariable String name,
      @RequestParam String key,
      @RequestParam String versionId,
      Caller caller) {
    transfers.restore(object(name, key, versionId), caller);
  }

  private ObjectName object(String name, String key, @Nullable String versionId) {
    return new ObjectName(volumes.requireBucket(name), key, versionId);
  }

  private LookupResult find(ObjectName object) {
    return lookups.find(LookupBatch.newBuilder().addLookups(object.lookup()).build()).getResults(0);
  }
}
