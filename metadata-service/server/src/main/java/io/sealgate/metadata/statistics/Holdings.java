package io.sealgate.metadata.statistics;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What a volume holds at one moment. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Holdings(
    @Schema(description = "Object volumes only.") @Nullable Long objects,
    long logicalBytes,
    long integrityBytes,
    int largestTrustedRecordBytes,
    double randomBlockFraction,
    @Schema(description = "Block volumes only.") @Nullable Long sizeBytes,
    @Schema(description = "Block volumes only.") @Nullable Long storedBytes,
    @Schema(description = "Block volumes only.") @Nullable Long counterIntervals,
    @Schema(description = "Block volumes only.") @Nullable Long snapshots) {}
