package io.sealgate.engine.object;

import io.sealgate.engine.blob.BlobId;

/** A blob that holds several small parts, each of which may die without the others. */
public record SharedBlob(BlobId id, int lengthBytes, int parts) {}
