package io.sealgate.simulation.faults;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.simulation.machine.Scheduler;
import java.time.Duration;
import java.util.Arrays;

/** Writes one blob to a simulated disk. */
final class DiskWriter implements BlobWriter {
  /** So that an object of a few blocks takes several blobs. */
  private static final int FULL_BYTES = 96 << 10;

  /** Longer than a commit takes. */
  private static final Duration SYNC_PUT_OFF = Duration.ofMillis(500);

  private final Disk disk;
  private final DiskCalls calls;
  private final BlobId id;
  private final Disk.Copy copy = new Disk.Copy();
  private final int powerCuts;
  private int writtenBytes;

  DiskWriter(Disk disk, BlobId id) {
    this.disk = disk;
    this.calls = new DiskCalls(disk);
    this.id = id;
    this.powerCuts = disk.powerCuts;
    copy.beingWritten = true;
    if (disk.appends) {
      disk.copies.put(id, copy);
    }
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws UnavailableException {
    calls.change(
        "write",
        () -> {
          requirePower();
          int fitting = disk.state == Disk.State.WORKING ? length : disk.dice.between(0, length);
          copy.put(writtenBytes, Arrays.copyOfRange(bytes, offset, offset + fitting));
          writtenBytes += fitting;
          calls.requireRoom();
        });
  }

  @Override
  public boolean isFull() {
    return writtenBytes >= FULL_BYTES;
  }

  @Override
  public boolean mayOverlapNext() {
    return !disk.appends;
  }

  @Override
  public void finish() throws UnavailableException {
    sync();
  }

  @Override
  public boolean sync() throws UnavailableException {
    calls.change(
        "sync",
        () -> {
          requirePower();
          calls.requireRoom();
          if (!disk.appends) {
            disk.copies.put(id, copy);
          }
          int length = writtenBytes;
          if (Removal.DATA_BEFORE_ROOT.isInForce()) {
            Scheduler.current().after(SYNC_PUT_OFF, () -> makeDurable(length));
          } else {
            makeDurable(length);
          }
        });
    return disk.appends;
  }

  private void makeDurable(int length) {
    if (disk.powerCuts == powerCuts) {
      copy.syncedBytes = Math.max(copy.syncedBytes, length);
    }
  }

  private void requirePower() throws UnavailableException {
    if (disk.powerCuts != powerCuts) {
      throw new UnavailableException(disk + " has lost power");
    }
  }

  @Override
  public void close() {
    copy.beingWritten = false;
  }
}
