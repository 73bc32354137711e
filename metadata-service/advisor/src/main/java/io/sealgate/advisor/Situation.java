package io.sealgate.advisor;

import io.sealgate.contract.Workload;

/**
 * All that is known of one volume.
 *
 * @param workload summed over the time in which it came to hold what it does
 */
public record Situation(Choice present, Holdings holdings, Workload workload) {}
