package io.sealgate.iscsi;

/** What the connections of one server share. Thread-safe. */
record Portal(
    Limits limits,
    Lookups lookups,
    Lobby lobby,
    Sessions sessions,
    MemoryPool transfers,
    MemoryPool parking) {

  static Portal of(Targets targets, Limits limits) {
    return new Portal(
        limits,
        new Lookups(targets, limits.visitors()),
        new Lobby(limits.visitors()),
        new Sessions(targets, limits.sessions()),
        new MemoryPool(limits.transferBytes()),
        new MemoryPool(limits.parkedBytes()));
  }

  /**
   * What a new login may send unasked with each command: less, the more hosts there are. A window
   * that is open cannot be shut again, and qemu gives up after a few TASK SET FULLs.
   */
  int firstBurstBytes() {
    long shareBytes =
        limits.parkedBytes() / CommandWindow.SIZE / Math.max(1, sessions.count() + lobby.size());
    return Math.max(
        limits.leastFirstBurstBytes(),
        Integer.highestOneBit((int) Math.min(shareBytes, Integer.MAX_VALUE)));
  }
}
