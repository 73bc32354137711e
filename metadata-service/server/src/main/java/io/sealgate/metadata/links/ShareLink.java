package io.sealgate.metadata.links;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.metadata.audit.Act;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A share link, without its address. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record ShareLink(
    String id,
    String volume,
    String key,
    @Schema(description = "Absent if it serves whatever is current.") @Nullable String versionId,
    String createdBy,
    Instant createdAt,
    Instant expiresAt) {
  Act act(String actor, String action) {
    return Act.by(actor, action)
        .onVolume(volume)
        .onUser(createdBy)
        .with("id", id)
        .with("file", key)
        .with("versionId", versionId)
        .with("expiresAt", expiresAt);
  }
}
