package io.sealgate.engine.plaintext;

/**
 * {@link HeldPlaintext} over a period. Divide a sum by {@code seconds} for its average.
 *
 * @param servedBytes what reads took from kept blocks, and so did not have to fetch and open
 */
public record PlaintextExposure(
    double seconds,
    double heldByteSeconds,
    double heldWrittenByteSeconds,
    long maxHeldBytes,
    long maxHeldWrittenBytes,
    long servedBytes) {}
