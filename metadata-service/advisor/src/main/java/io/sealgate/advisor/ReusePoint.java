package io.sealgate.advisor;

/**
 * What keeping blocks up to one reuse distance would come to, in the measures of the reuse paper.
 *
 * @param thresholdRequests 0 stands for keeping nothing
 * @param ioSeconds the engine's time for all the volume's requests
 * @param vulnerabilityFactor the share of the volume held in plaintext, on average, if just the
 *     blocks are kept that do come back in time
 * @param worstVulnerabilityFactor the same if every block is kept for that long
 * @param performanceRatio the I/O time when nothing is kept, over this one
 * @param securityRatio the share that stays sealed, over that at the highest threshold
 * @param combinedMetric the first ratio over the second
 */
public record ReusePoint(
    long thresholdRequests,
    double ioSeconds,
    double vulnerabilityFactor,
    double worstVulnerabilityFactor,
    double performanceRatio,
    double securityRatio,
    double combinedMetric) {}
