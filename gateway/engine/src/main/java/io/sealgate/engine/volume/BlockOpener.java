package io.sealgate.engine.volume;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Lists;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.UnreadableException;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.Window;
import io.sealgate.engine.cipher.Scratch;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.seal.Nonce;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Reads stored blocks from the backend and verifies them. Thread-safe. */
final class BlockOpener {
  private static final int CACHED_EPOCHS = 2048;
  private static final int CHUNK_BYTES = BlockSize.MAX_BYTES;

  /** A backend that takes this long for one run is remote, and worth asking for several at once. */
  private static final long REMOTE_NANOS = Duration.ofMillis(3).toNanos();

  private static final int PARALLEL_RUNS = 16;

  /** Blocks that are neighbours both in the volume and in a blob. */
  private record Run(long from, long to) {}

  private final BlobStore backend;
  private final Keyring keyring;
  private final Cache<Epoch, Queue<BlockSealer>> idleSealers =
      Caffeine.newBuilder().maximumSize(CACHED_EPOCHS).executor(Runnable::run).build();

  BlockOpener(BlobStore backend, Keyring keyring) {
    this.backend = backend;
    this.keyring = keyring;
  }

  /** Puts each block that the window names in its place, and leaves the other places alone. */
  void open(Window<StoredBlock> window, byte[] into, int at) throws IOException {
    List<Run> runs = runsOf(window);
    long started = System.nanoTime();
    for (int done = 0; done < runs.size(); done++) {
      if (done >= 2 && (System.nanoTime() - started) / done > REMOTE_NANOS) {
        openTogether(runs.subList(done, runs.size()), window, into, at);
        return;
      }
      open(runs.get(done), window, into, at);
    }
  }

  private static List<Run> runsOf(Window<StoredBlock> window) {
    List<Run> runs = new ArrayList<>();
    StoredBlock previous = null;
    long start = 0;
    for (long block = window.from(); block <= window.to(); block++) {
      StoredBlock stored = block < window.to() ? window.get(block) : null;
      if (previous == null || stored == null || !stored.liesAfter(previous)) {
        if (previous != null) {
          runs.add(new Run(start, block));
        }
        start = block;
      }
      previous = stored;
    }
    return runs;
  }

  private void openTogether(List<Run> runs, Window<StoredBlock> window, byte[] into, int at)
      throws IOException {
    List<Future<?>> shares = new ArrayList<>();
    // Closing waits for all, so nothing writes to the caller's array after a failure.
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (List<Run> share : Lists.partition(runs, Math.ceilDiv(runs.size(), PARALLEL_RUNS))) {
        shares.add(
            threads.submit(() -> {
              for (Run run : share) {
                open(run, window, into, at);
              }
              return share;
            }));
      }
    }
    for (Future<?> share : shares) {
      if (share.state() != Future.State.SUCCESS) {
        throw share.exceptionNow() instanceof IOException failure
            ? failure
            : new IOException(share.exceptionNow());
      }
    }
  }

  private void open(Run run, Window<StoredBlock> window, byte[] into, int at) throws IOException {
    StoredBlock first = requireNonNull(window.get(run.from()));
    int blockBytes = first.lengthBytes();
    long runBytes = (run.to() - run.from()) * blockBytes;
    int chunkBytes = (int) Math.min(runBytes, CHUNK_BYTES);
    try (BlobReader reader = backend.open(first.blob(), first.offsetBytes(), runBytes);
        Scratch sealed = Scratch.borrow(chunkBytes + BlockSealer.SPARE_BYTES)) {
      for (long block = run.from(); block < run.to(); ) {
        int length = (int) Math.min(chunkBytes, (run.to() - block) * blockBytes);
        reader.readFully(sealed.bytes(), 0, length);
        for (int offset = 0; offset < length; offset += blockBytes, block++) {
          int place = at + (int) (block - window.from()) * blockBytes;
          verify(block, requireNonNull(window.get(block)), sealed.bytes(), offset, into, place);
        }
      }
    } catch (BlobMissingException e) {
      throw new IntegrityException(
          String.valueOf(e.getMessage()), run.from() * blockBytes, runBytes);
    } catch (UnavailableException e) {
      throw new UnreadableException(e, run.from() * blockBytes, runBytes);
    }
  }

  private void verify(
      long block, StoredBlock stored, byte[] sealed, int offset, byte[] into, int at)
      throws IOException {
    Queue<BlockSealer> idle =
        idleSealers.get(stored.epoch(), epoch -> new ConcurrentLinkedQueue<>());
    BlockSealer sealer = idle.poll();
    if (sealer == null) {
      sealer = BlockSealer.of(keyring.key(stored.epoch().keyVersion()), stored.epoch());
    }
    int length = stored.lengthBytes();
    boolean authentic =
        sealer.open(
            new Nonce(block, stored.counter()), stored.leaf(), sealed, offset, length, into, at);
    idle.add(sealer);
    if (!authentic) {
      throw new IntegrityException(
          "a block in blob " + stored.blob() + " is not the one last written",
          block * length,
          length);
    }
  }
}
