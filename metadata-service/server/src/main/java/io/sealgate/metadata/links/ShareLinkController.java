package io.sealgate.metadata.links;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Role;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.browsing.ObjectName;
import io.sealgate.metadata.browsing.SignedUrls;
import io.sealgate.metadata.browsing.Transfers;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.gateways.GatewayStatuses;
import io.sealgate.metadata.users.PeopleChanges;
import io.sealgate.metadata.users.RelayKeys;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "share-links")
final class ShareLinkController {
  private static final Duration USUAL_LIFE = Duration.ofDays(1);

  /** As long as a V4 signature can last. */
  private static final Duration LONGEST_LIFE = Duration.ofDays(7);

  record NewShareLink(
      @Nullable String key,
      @Schema(description = "Without it, the link serves whatever is current.")
          @Nullable String versionId,
      @Schema(description = "At most 7 days. One day, by default.")
          @Nullable Long expiresInSeconds) {}

  /** The address is the secret, and is shown only this once. */
  record IssuedShareLink(@JsonUnwrapped ShareLink link, String url) {
    @Override
    public String toString() {
      return link.id();
    }
  }

  private final Volumes volumes;
  private final ShareLinks links;
  private final Transfers transfers;
  private final RelayKeys keys;
  private final GatewayStatuses gateways;
  private final PeopleChanges changes;

  ShareLinkController(
      Volumes volumes,
      ShareLinks links,
      Transfers transfers,
      RelayKeys keys,
      GatewayStatuses gateways,
      PeopleChanges changes) {
    this.volumes = volumes;
    this.links = links;
    this.transfers = transfers;
    this.keys = keys;
    this.gateways = gateways;
    this.changes = changes;
  }

  @PostMapping("/volumes/{name}/share-links")
  @Allow(Who.VOLUME_READERS)
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Make an address that downloads an object with no login")
  IssuedShareLink createShareLink(
      @PathVariable String name, @RequestBody NewShareLink asked, Caller caller) {
    ObjectName object =
        new ObjectName(
            volumes.requireBucket(name), requireNonNullElse(asked.key(), ""), asked.versionId());
    long seconds = requireNonNullElse(asked.expiresInSeconds(), USUAL_LIFE.toSeconds());
    RequestException.checkField(
        "expiresInSeconds",
        seconds >= 1 && seconds <= LONGEST_LIFE.toSeconds(),
        "A share link lasts from one second to 7 days.");
    Duration life = Duration.ofSeconds(seconds);
    transfers.checkReadable(object, caller);
    String id = RelayKeys.newLinkId();
    String gatewayUrl =
        gateways
            .publicS3Url()
            .orElseThrow(() -> new RequestException(Reason.UNAVAILABLE, "No gateway is running."));
    String url = SignedUrls.download(gatewayUrl, keys.of(id), object, life);
    AtomicReference<ShareLink> made = new AtomicReference<>();
    changes.apply(() -> {
      ShareLink link = links.insert(id, object, life, caller);
      made.set(link);
      return link.act(caller.name(), "share-link.create");
    });
    return new IssuedShareLink(requireNonNull(made.get()), url);
  }

  @GetMapping("/share-links")
  @Allow(Who.USERS)
  @Operation(
      summary =
          "List share links, the newest first; a member sees their own, and all on their volumes")
  List<ShareLink> listShareLinks(
      @RequestParam(required = false) @Nullable String volume, Caller caller) {
    return volume == null
        ? links.list(caller)
        : links.list(volumes.require(volume).volume(), caller);
  }

  @DeleteMapping("/share-links/{id}")
  @Allow(Who.USERS)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(
      summary = "Revoke a share link, as its maker or its volume's owner",
      description = "Answers once every gateway refuses it.")
  void revokeShareLink(@PathVariable String id, Caller caller) {
    if (caller.role() == Role.AUDITOR) {
      throw new RequestException(Reason.FORBIDDEN, "An auditor may not revoke a share link.");
    }
    changes.applyEverywhere(() -> links.delete(id, caller).act(caller.name(), "share-link.revoke"));
  }
}
