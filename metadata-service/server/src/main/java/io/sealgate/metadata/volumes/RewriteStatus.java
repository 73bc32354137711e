package io.sealgate.metadata.volumes;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A volume's latest rewrite, as the admin API shows it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RewriteStatus(
    String volume,
    String scheme,
    int blockSizeBytes,
    @Schema(description = "waiting (for a gateway), running, paused or done.") String state,
    long doneBytes,
    @Schema(description = "An estimate until the rewrite is done. Absent while it is counted.")
        @Nullable Long totalBytes,
    @Schema(description = "Objects that failed verification, and were left as they were.")
        long damagedObjects,
    @Schema(description = "The size of those objects, or of such blocks of a block volume.")
        long damagedBytes,
    @Schema(description = "0 for no limit.") long bytesPerSecond,
    Instant startedAt,
    @Nullable Instant finishedAt,
    @Schema(description = "Why the latest attempt stopped. Another follows by itself.")
        @Nullable String problem) {}
