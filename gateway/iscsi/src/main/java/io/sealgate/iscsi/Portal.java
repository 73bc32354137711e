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
}
