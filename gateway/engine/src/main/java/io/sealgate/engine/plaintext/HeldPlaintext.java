package io.sealgate.engine.plaintext;

/**
 * How much of a volume is in the clear at one moment, write-back data that waits included.
 *
 * @param writtenBytes the part of it that came from writes
 */
public record HeldPlaintext(long bytes, long writtenBytes) {}
