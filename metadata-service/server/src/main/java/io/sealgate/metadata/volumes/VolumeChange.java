package io.sealgate.metadata.volumes;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The body of a request to change a volume. What is left out stays as it is. */
record VolumeChange(
    @Schema(description = "merkle, merkle-xts, entropy or compress.") @Nullable String scheme,
    @Schema(description = "4096, 16384 or 65536.") @Nullable Integer blockSizeBytes,
    @Schema(description = PlaintextChoice.PLAINTEXT_HELP) @Nullable String plaintext,
    @Schema(description = PlaintextChoice.PRESET_HELP) @Nullable String preset,
    @Schema(description = PlaintextChoice.THRESHOLD_HELP) @Nullable Long reuseThreshold,
    @Schema(description = "The throttle on rewrites: at least 65536, or 0 for none.")
        @Nullable Long rewriteBytesPerSecond,
    @Schema(description = "Block volumes only. It cannot fall.") @Nullable Long sizeBytes,
    @Schema(
            description =
                "Object volumes only, and for administrators: the most plaintext in all versions and parts, or 0 for no limit.")
        @Nullable Long quotaBytes) {

  boolean changesSealing() {
    return scheme != null || blockSizeBytes != null;
  }

  PlaintextChoice plaintextChoice() {
    return new PlaintextChoice(plaintext, preset, reuseThreshold);
  }

  boolean isEmpty() {
    return plaintextChoice().isEmpty()
        && !changesSealing()
        && rewriteBytesPerSecond == null
        && sizeBytes == null
        && quotaBytes == null;
  }
}
