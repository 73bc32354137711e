package io.sealgate.engine.plaintext;

/**
 * {@link HeldPlaintext} over a period. Divide a sum by {@code seconds} for its average.
 *
 * @param servedBytes the bytes of reads that came from plaintext, and were not fetched or opened
 * @param servedBlocks the blocks that those bytes lay in
 */
public record PlaintextExposure(
    double seconds,
    double heldByteSeconds,
    double heldWrittenByteSeconds,
    long maxHeldBytes,
    long maxHeldWrittenBytes,
    long servedBytes,
    long servedBlocks) {}
