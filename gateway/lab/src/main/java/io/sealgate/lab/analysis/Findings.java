package io.sealgate.lab.analysis;

/**
 * What was at the path.
 *
 * @param kind of the volume that would hold it: {@code object} or {@code block}
 * @param logicalBytes of an image, all but its holes and zeros
 * @param examinedBytes how much of that was read; the rest is estimated from it
 * @param skippedLinks links in a folder are not followed
 * @param skippedSpecialFiles pipes, sockets and devices
 * @param unreadable the files and folders that could not be read
 */
public record Findings(
    String kind,
    long files,
    long logicalBytes,
    long examinedBytes,
    long skippedLinks,
    long skippedSpecialFiles,
    long unreadable) {}
