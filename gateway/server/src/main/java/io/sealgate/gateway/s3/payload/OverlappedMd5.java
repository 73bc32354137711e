package io.sealgate.gateway.s3.payload;

import io.netty.buffer.ByteBuf;
import io.sealgate.buffers.WipingAllocator;
import io.sealgate.gateway.s3.checksum.Hasher;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * An MD5 that moves to a second thread once the content proves large, since it costs more than
 * sealing does. There is a lane for every two cores: with more uploads than that the cores are busy
 * anyway, and the rest hash on their own thread.
 */
final class OverlappedMd5 implements AutoCloseable {
  private static final int BATCH_BYTES = 256 << 10;
  private static final int LANE_COUNT = Runtime.getRuntime().availableProcessors() / 2;
  private static final Semaphore LANES = new Semaphore(LANE_COUNT);
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("md5-", 1).daemon().factory());

  private final Hasher md5 = Hasher.md5();
  private long hashedInlineBytes;
  private @Nullable Lane lane;

  void update(byte[] bytes, int offset, int length) {
    if (lane == null && hashedInlineBytes >= 4L * BATCH_BYTES && LANES.tryAcquire()) {
      lane = new Lane();
    }
    if (lane == null) {
      md5.update(bytes, offset, length);
      hashedInlineBytes += length;
    } else {
      lane.update(bytes, offset, length);
    }
  }

  String finishHex() {
    if (lane != null) {
      lane.drain();
    }
    return md5.finishHex();
  }

  @Override
  public void close() {
    if (lane != null) {
      lane.release();
      lane = null;
      LANES.release();
    }
  }

  /** Two batches: one fills while the other is hashed. */
  private final class Lane {
    private ByteBuf filling = WipingAllocator.DEFAULT.heapBuffer(BATCH_BYTES);
    private ByteBuf spare = WipingAllocator.DEFAULT.heapBuffer(BATCH_BYTES);
    private CompletableFuture<?> hashing = CompletableFuture.completedFuture(true);

    void update(byte[] bytes, int offset, int length) {
      for (int done = 0; done < length; ) {
        int count = Math.min(length - done, filling.writableBytes());
        filling.writeBytes(bytes, offset + done, count);
        done += count;
        if (!filling.isWritable()) {
          ByteBuf full = filling;
          hashing.join();
          hashing = CompletableFuture.runAsync(() -> hash(full), THREADS);
          filling = spare;
          spare = full;
        }
      }
    }

    void drain() {
      hashing.join();
      hash(filling);
    }

    void release() {
      hashing.exceptionally(failure -> null).join();
      filling.release();
      spare.release();
    }

    private void hash(ByteBuf batch) {
      md5.update(batch.array(), batch.arrayOffset(), batch.writerIndex());
      batch.clear();
    }
  }
}
