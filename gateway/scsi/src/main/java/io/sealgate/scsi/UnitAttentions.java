package io.sealgate.scsi;

import java.util.EnumSet;
import java.util.Optional;

/** What one nexus has yet to be told. Thread-safe. */
final class UnitAttentions {
  private final Medium medium;

  // A new login may have missed anything, a restart of the gateway included.
  private final EnumSet<SenseCode> pending = EnumSet.of(SenseCode.POWER_ON_OR_RESET_OCCURRED);
  private long knownBlocks;

  UnitAttentions(Medium medium) {
    this.medium = medium;
    this.knownBlocks = medium.blocks();
  }

  synchronized void raise(SenseCode senseCode) {
    pending.add(senseCode);
  }

  /** Takes the most urgent. */
  Optional<SenseCode> take() {
    return take(false);
  }

  Optional<SenseCode> takeReset() {
    return take(true);
  }

  private synchronized Optional<SenseCode> take(boolean onlyReset) {
    long blocks = medium.blocks();
    if (blocks != knownBlocks) {
      knownBlocks = blocks;
      pending.add(SenseCode.CAPACITY_DATA_HAS_CHANGED);
    }
    if (pending.isEmpty()) {
      return Optional.empty();
    }
    SenseCode first = pending.iterator().next();
    if (first.isReset()) {
      pending.removeIf(SenseCode::isReset);
    } else if (onlyReset) {
      return Optional.empty();
    }
    pending.remove(first);
    return Optional.of(first);
  }
}
