package io.sealgate.engine.object;

import io.sealgate.engine.tree.Root;

/**
 * Content that is durable on the backend, and waits for its root to be committed.
 *
 * @param integrityBytes what was stored besides the sealed blocks
 * @param blobs the receiver must close them once the commit's fate is out of its hands
 */
public record Sealed(Root root, long integrityBytes, Randomness randomness, HeldBlobs blobs) {}
