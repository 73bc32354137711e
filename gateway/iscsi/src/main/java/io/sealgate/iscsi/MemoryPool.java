package io.sealgate.iscsi;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** Counts bytes against a limit. Claims are met in order, so large ones too. Thread-safe. */
final class MemoryPool {
  /**
   * A wait for bytes.
   *
   * @param granted runs on any thread, once the bytes are taken, and must not block
   */
  record Claim(int bytes, Runnable granted) {}

  private final long capacityBytes;
  private final Queue<Claim> claims = new ArrayDeque<>();
  private volatile long usedBytes;

  MemoryPool(long capacityBytes) {
    this.capacityBytes = capacityBytes;
  }

  long usedBytes() {
    return usedBytes;
  }

  /** Whether more than half is used, and connections should take less than they could. */
  boolean isTight() {
    return usedBytes > capacityBytes / 2;
  }

  synchronized boolean tryTake(int bytes) {
    return bytes == 0 || (claims.isEmpty() && takeIfFree(bytes));
  }

  void await(Claim claim) {
    synchronized (this) {
      claims.add(claim);
    }
    giveBack(0);
  }

  /** Has no effect on a claim that has been granted. */
  void withdraw(Claim claim) {
    synchronized (this) {
      claims.remove(claim);
    }
    giveBack(0);
  }

  void giveBack(int bytes) {
    freeAndGrant(bytes).forEach(claim -> claim.granted().run());
  }

  private synchronized List<Claim> freeAndGrant(int bytes) {
    usedBytes -= bytes;
    List<Claim> granted = new ArrayList<>();
    while (!claims.isEmpty() && takeIfFree(claims.element().bytes())) {
      granted.add(claims.remove());
    }
    return granted;
  }

  private synchronized boolean takeIfFree(int bytes) {
    if (bytes > capacityBytes - usedBytes) {
      return false;
    }
    usedBytes += bytes;
    return true;
  }
}
