package io.sealgate.backends;

import java.time.Duration;

/**
 * How long the S3 backend waits.
 *
 * @param stall for a server that neither takes nor sends anything
 * @param memoryWait for other writers to free their buffers
 */
record Limits(Duration stall, Duration memoryWait) {
  static final Limits DEFAULT = new Limits(Duration.ofSeconds(10), Duration.ofSeconds(15));
}
