package io.sealgate.iscsi;

/** Command numbering (RFC 7143, 4.2.2.1). The numbers wrap, so they are compared by difference. */
final class CommandWindow {
  static final int SIZE = 128;

  /** Each open place may bring a first burst, so there are few while those have little room. */
  private static final int TIGHT_SIZE = 4;

  /** Where a CmdSN lies. */
  enum Place {
    NEXT,
    AHEAD,
    OUTSIDE
  }

  private final MemoryPool parking;
  private int expCmdSn;
  private int maxCmdSn;
  private int commands;

  CommandWindow(MemoryPool parking) {
    this.parking = parking;
  }

  void startAt(int cmdSn) {
    expCmdSn = cmdSn;
    maxCmdSn = cmdSn - 1;
  }

  Place placeOf(int cmdSn) {
    if (Integer.compareUnsigned(cmdSn - expCmdSn, maxCmdSn - expCmdSn + 1) >= 0) {
      return Place.OUTSIDE;
    }
    return cmdSn == expCmdSn ? Place.NEXT : Place.AHEAD;
  }

  /** Counts the next CmdSN as received. */
  void advance() {
    expCmdSn++;
  }

  void commandBegan() {
    commands++;
  }

  void commandEnded() {
    commands--;
  }

  int commands() {
    return commands;
  }

  /** Whether the initiator may send nothing until it is told more. */
  boolean isShut() {
    return maxCmdSn == expCmdSn - 1;
  }

  int expCmdSn() {
    return expCmdSn;
  }

  /** The MaxCmdSN for a PDU that is leaving. It never goes back. */
  int advertise() {
    int wanted = expCmdSn + (parking.isTight() ? TIGHT_SIZE : SIZE) - commands - 1;
    if (wanted - maxCmdSn > 0) {
      maxCmdSn = wanted;
    }
    return maxCmdSn;
  }
}
