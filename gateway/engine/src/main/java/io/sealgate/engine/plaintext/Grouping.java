package io.sealgate.engine.plaintext;

/**
 * How many uses of a block fell into each group of streams, by whether such blocks are used again
 * within the threshold. A stream that is too new to judge is doubtful.
 *
 * @param doubtfulUnsplit how many would have been doubtful had no stream been split
 */
public record Grouping(long never, long always, long doubtful, long doubtfulUnsplit) {}
