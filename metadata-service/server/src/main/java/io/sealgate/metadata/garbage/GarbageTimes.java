package io.sealgate.metadata.garbage;

import java.time.Duration;

/** How long the collector waits, by the database's clock, at each of its steps. */
public record GarbageTimes(Duration grace, Duration writerExpiry, Duration claimExpiry) {}
