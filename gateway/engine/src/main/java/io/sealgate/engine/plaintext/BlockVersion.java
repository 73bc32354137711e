package io.sealgate.engine.plaintext;

import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Nonce;

/** Names one sealing of one block. It has one plaintext, ever, so a match is never stale. */
public record BlockVersion(Epoch epoch, Nonce nonce) {}
