package io.sealgate.iscsi.login;

import io.sealgate.iscsi.pdu.Digests;

/**
 * What a login agreed on.
 *
 * @param sendSegmentBytes the longest data segment that the target sends
 * @param receiveSegmentBytes the longest that it takes
 */
public record Parameters(
    Digests digests,
    int sendSegmentBytes,
    int receiveSegmentBytes,
    boolean initialR2t,
    boolean immediateData,
    int firstBurstBytes,
    int maxBurstBytes,
    int outstandingR2ts) {}
