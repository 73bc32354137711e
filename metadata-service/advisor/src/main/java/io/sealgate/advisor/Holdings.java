package io.sealgate.advisor;

/** What a volume holds, or would hold. */
public sealed interface Holdings permits HeldObjects, HeldDisk, HeldImage {
  long logicalBytes();
}
