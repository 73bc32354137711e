package io.sealgate.engine;

import io.sealgate.engine.plaintext.Access;
import io.sealgate.engine.plaintext.BlockVersion;
import io.sealgate.engine.plaintext.KeptBlocks;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps the latest version that it was shown at each offset. */
public final class KeepAll implements KeptBlocks, KeptBlocks.Use {
  public record Kept(BlockVersion version, ByteBuffer plain) {}

  public final NavigableMap<Long, Kept> blocks = new ConcurrentSkipListMap<>();
  public final AtomicLong waitingBytes = new AtomicLong();

  @Override
  public Use begin(Access access) {
    return this;
  }

  @Override
  public void forget(long file, long fromBytes, long toBytes) {
    blocks.subMap(fromBytes, toBytes).clear();
  }

  @Override
  public Waiting letWait(long offsetBytes, int length, Runnable seal) {
    waitingBytes.addAndGet(length);
    return new Waiting() {
      @Override
      public boolean readBy(Use request) {
        return true;
      }

      @Override
      public void sealed(BlockVersion version, byte[] plain) {
        waitingBytes.addAndGet(-length);
        offer(offsetBytes, version, plain, 0, length);
      }

      @Override
      public void dropped() {
        waitingBytes.addAndGet(-length);
      }
    };
  }

  @Override
  public boolean copy(long offsetBytes, BlockVersion version, byte[] into, int at) {
    Kept kept = blocks.get(offsetBytes);
    if (kept == null || !kept.version().equals(version)) {
      return false;
    }
    kept.plain().get(0, into, at, kept.plain().capacity());
    return true;
  }

  @Override
  public void offer(long offsetBytes, BlockVersion version, byte[] plain, int at, int length) {
    blocks.put(
        offsetBytes,
        new Kept(version, ByteBuffer.wrap(Arrays.copyOfRange(plain, at, at + length))));
  }
}
