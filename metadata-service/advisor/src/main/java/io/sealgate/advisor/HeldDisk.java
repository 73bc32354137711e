package io.sealgate.advisor;

/** A block volume's figures, under its present scheme and block size. */
public record HeldDisk(
    long sizeBytes, long logicalBytes, long integrityBytes, long counterIntervals)
    implements Holdings {}
