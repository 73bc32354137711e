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

  /** One that waits in the clear, and so is never sealed if it is overwritten first. */
  final class Plain implements PendingBlock {
    private final long address;
    private final Sealing sealing;
    private final KeptBlocks kept;
    private final KeptBlocks.Use writer;
    private byte @Nullable [] plain;
    private @Nullable Sealed sealed;
    private int holds = 1;

    Plain(
        long address,
        byte[] from,
        int at,
        Sealing sealing,
        KeptBlocks kept,
        KeptBlocks.Use writer) {
      this.address = address;
      this.sealing = sealing;
      this.kept = kept;
      this.writer = writer;
      this.plain = Arrays.copyOfRange(from, at, at + Addresses.sizeAt(address).bytes());
      kept.countWaiting(plain.length);
    }

    @Override
    public int lengthBytes() {
      return Addresses.sizeAt(address).bytes();
    }

    @Override
    public synchronized SealedBlock seal() throws DetachedException {
      if (sealed == null) {
        if (plain == null) {
          throw new DetachedException("the volume was closed while its cache was being recorded");
        }
        SealedBlock block = sealing.seal(address, plain, 0);
        sealed = new Sealed(block);
        kept.countWaiting(-plain.length);
        writer.offer(Addresses.offsetBytes(address), block.version(), plain, 0, plain.length);
        Arrays.fill(plain, (byte) 0);
        plain = null;
      }
      return sealed.block();
    }

    @Override
    public synchronized void read(KeptBlocks.Use use, byte[] into, int at) {
      if (plain == null) {
        requireNonNull(sealed).read(use, into, at);
      } else {
        System.arraycopy(plain, 0, into, at, plain.length);
      }
    }

    @Override
    public synchronized void hold() {
      holds++;
    }

    @Override
    public synchronized void release() {
      if (--holds == 0 && plain != null) {
        kept.countWaiting(-plain.length);
        Arrays.fill(plain, (byte) 0);
        plain = null;
      }
    }
  }
}
