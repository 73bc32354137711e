package io.sealgate.engine.volume;

import static java.util.Objects.requireNonNull;

import io.sealgate.engine.blockmap.Addresses;
import io.sealgate.engine.plaintext.KeptBlocks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A written block that waits in a phase. Thread-safe. */
sealed interface PendingBlock {
  int lengthBytes();

  /** Its stored form. Each call gives the same. */
  SealedBlock seal() throws DetachedException;

  /** For a caller that holds it. */
  void read(KeptBlocks.Use use, byte[] into, int at);

  /**
   * Keeps it readable until {@link #release()}. Its maker, and then its phase, has a hold already.
   */
  default void hold() {}

  default void release() {}

  /** One that was sealed before its request ended. */
  record Sealed(SealedBlock block) implements PendingBlock {
    @Override
    public int lengthBytes() {
      return block.lengthBytes();
    }

    @Override
    public SealedBlock seal() {
      return block;
    }

    @Override
    public void read(KeptBlocks.Use use, byte[] into, int at) {
      long offsetBytes = Addresses.offsetBytes(block.address());
      if (!use.copy(offsetBytes, block.version(), into, at)) {
        block.open(into, at);
        use.offer(offsetBytes, block.version(), into, at, lengthBytes());
      }
    }
  }

  /**
   * One that waits in the clear for as long as the policy keeps it, and so is never sealed if it is
   * overwritten by then.
   */
  final class Plain implements PendingBlock {
    @SuppressWarnings("ArrayRecordComponent")
    private record Clear(byte[] bytes, KeptBlocks.Waiting waiting) {}

    private final long address;
    private final Sealing sealing;
    private @Nullable Clear clear;
    private @Nullable Sealed sealed;
    private int holds = 1;

    private Plain(long address, Sealing sealing) {
      this.address = address;
      this.sealing = sealing;
    }

    /** Null unless the policy lets the block wait so. */
    static @Nullable Plain ifKept(
        long address, byte[] from, int at, Sealing sealing, KeptBlocks.Use writer) {
      Plain block = new Plain(address, sealing);
      return block.startWaiting(from, at, writer) ? block : null;
    }

    private synchronized boolean startWaiting(byte[] from, int at, KeptBlocks.Use writer) {
      KeptBlocks.Waiting waiting =
          writer.letWait(Addresses.offsetBytes(address), lengthBytes(), this::sealIfClear);
      if (waiting != null) {
        clear = new Clear(Arrays.copyOfRange(from, at, at + lengthBytes()), waiting);
      }
      return waiting != null;
    }

    @Override
    public int lengthBytes() {
      return Addresses.sizeAt(address).bytes();
    }

    @Override
    public synchronized SealedBlock seal() throws DetachedException {
      sealIfClear();
      if (sealed == null) {
        throw new DetachedException("the volume was closed while its cache was being recorded");
      }
      return sealed.block();
    }

    private synchronized void sealIfClear() {
      Clear was = clear;
      if (was != null) {
        SealedBlock block = sealing.seal(address, was.bytes(), 0);
        sealed = new Sealed(block);
        clear = null;
        was.waiting().sealed(block.version(), was.bytes());
        Arrays.fill(was.bytes(), (byte) 0);
      }
    }

    @Override
    public synchronized void read(KeptBlocks.Use use, byte[] into, int at) {
      if (clear == null) {
        requireNonNull(sealed).read(use, into, at);
      } else {
        System.arraycopy(clear.bytes(), 0, into, at, lengthBytes());
        if (!clear.waiting().readBy(use)) {
          sealIfClear();
        }
      }
    }

    @Override
    public synchronized void hold() {
      holds++;
    }

    @Override
    public synchronized void release() {
      if (--holds == 0 && clear != null) {
        Arrays.fill(clear.bytes(), (byte) 0);
        clear.waiting().dropped();
        clear = null;
      }
    }
  }
}
