package io.sealgate.engine.plaintext;

/**
 * One request to a volume.
 *
 * @param file tells an object volume's files apart; 0 on a block volume
 * @param stream the caller's name for requests that come from one source; 0 if it knows none
 */
public record Access(boolean write, long file, long offsetBytes, long lengthBytes, long stream) {}
