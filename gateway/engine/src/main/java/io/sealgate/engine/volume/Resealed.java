package io.sealgate.engine.volume;

/**
 * One step of a rewrite.
 *
 * @param nextBytes where the next step starts; the pass is over at the volume's size or beyond
 * @param damagedBytes ranges that could not be verified, and so stay as they are
 */
public record Resealed(long nextBytes, long movedBytes, long damagedBytes) {}
