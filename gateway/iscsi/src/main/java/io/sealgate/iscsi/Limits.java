package io.sealgate.iscsi;

import java.time.Duration;

/**
 * What a server takes on.
 *
 * @param visitors connections that are logging in or discovering
 * @param sessions logins to targets, with those that are still draining
 * @param transferBytes the data of all commands that have been let into a task set
 * @param parkedBytes the unsolicited data of all commands that wait for that
 * @param leastFirstBurstBytes a login may send this much unasked for each command, however many
 *     others there are
 * @param loginTimeout from the connection until the login's last response
 * @param timeout for silence, and for a stall in either direction
 */
record Limits(
    int visitors,
    int sessions,
    long transferBytes,
    long parkedBytes,
    int leastFirstBurstBytes,
    Duration loginTimeout,
    Duration timeout) {
  static Limits within(long transferBytes, long parkedBytes) {
    return new Limits(
        256,
        256,
        transferBytes,
        parkedBytes,
        16 << 10,
        Duration.ofSeconds(30),
        Duration.ofSeconds(30));
  }
}
