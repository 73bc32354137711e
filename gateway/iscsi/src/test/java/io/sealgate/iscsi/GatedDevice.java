package io.sealgate.iscsi;

import io.sealgate.engine.volume.BlockDevice;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A disk in an array, whose reads and writes can be held up. */
final class GatedDevice implements BlockDevice {
  private final byte[] content;
  private final AtomicInteger calls = new AtomicInteger();
  private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

  GatedDevice(int sizeBytes) {
    content = new byte[sizeBytes];
  }

  void hold() {
    gate = new CompletableFuture<>();
  }

  void letGo() {
    gate.complete(null);
  }

  /** How many reads and writes have begun. */
  int calls() {
    return calls.get();
  }

  synchronized byte[] peek(int offsetBytes, int length) {
    return Arrays.copyOfRange(content, offsetBytes, offsetBytes + length);
  }

  synchronized void poke(int offsetBytes, byte[] bytes) {
    System.arraycopy(bytes, 0, content, offsetBytes, bytes.length);
  }

  @Override
  public long sizeBytes() {
    return content.length;
  }

  @Override
  public int blockBytes() {
    return 4096;
  }

  @Override
  public boolean cachesWrites() {
    return false;
  }

  @Override
  public void read(long offsetBytes, byte[] into, int at, int length) {
    passGate();
    synchronized (this) {
      System.arraycopy(content, (int) offsetBytes, into, at, length);
    }
  }

  @Override
  public void write(long offsetBytes, byte[] from, int at, int length) {
    passGate();
    synchronized (this) {
      System.arraycopy(from, at, content, (int) offsetBytes, length);
    }
  }

  @Override
  public synchronized boolean update(long offsetBytes, int length, Edit edit) {
    byte[] range = peek((int) offsetBytes, length);
    boolean changed = edit.apply(range);
    if (changed) {
      poke((int) offsetBytes, range);
    }
    return changed;
  }

  @Override
  public synchronized void trim(long offsetBytes, long lengthBytes) {
    Arrays.fill(content, (int) offsetBytes, (int) (offsetBytes + lengthBytes), (byte) 0);
  }

  @Override
  public void flush() {}

  @Override
  public Allocation allocationAt(long offsetBytes) {
    return new Allocation(true, content.length - offsetBytes);
  }

  private void passGate() {
    CompletableFuture<Void> current = gate;
    calls.incrementAndGet();
    current.join();
  }
}
