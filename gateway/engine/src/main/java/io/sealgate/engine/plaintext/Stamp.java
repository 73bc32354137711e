package io.sealgate.engine.plaintext;

/** When a request began: its number among the volume's requests, and the monotonic time. */
record Stamp(long request, long nanos) {}
