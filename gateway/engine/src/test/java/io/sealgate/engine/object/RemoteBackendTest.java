package io.sealgate.engine.object;

import static io.sealgate.engine.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.tree.Root;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With a remote backend, a transfer has several calls under way, and keeps every promise. */
@Timeout(120)
class RemoteBackendTest {
  private static final int BLOB_BYTES = 256 << 10;
  private static final byte[] CONTENT = noise(20 * BLOB_BYTES + 77, 1);

  @AutoClose private final Rig rig = new Rig(Scheme.MERKLE, BlockSize.KIB_64, BLOB_BYTES);

  RemoteBackendTest() {
    rig.backend.remote = true;
  }

  @Test
  void threeBlobsAreSentAtOnceAndThePartIsSealedOnlyAfterTheLast() throws Exception {
    Semaphore network = new Semaphore(0);
    rig.backend.onFinish = network::acquireUninterruptibly;
    FutureTask<Sealed> part = new FutureTask<>(() -> rig.seal(noise(3 * BLOB_BYTES + 1, 1)));
    Thread.ofPlatform().start(part);

    while (network.getQueueLength() < 4) {
      Thread.sleep(1);
    }
    network.release(4);

    List<BlobId> blobs = part.get().blobs().ids();
    assertThat(rig.backend.blobs.keySet()).hasSize(4).containsAll(blobs);
  }

  @Test
  void aBlobThatFailsInTheBackgroundFailsItsPart() {
    AtomicInteger finished = new AtomicInteger();
    rig.backend.onFinish =
        () -> {
          if (Thread.currentThread().getName().equals("backend-call")
              && finished.incrementAndGet() == 20) {
            throw new IllegalStateException("the last but one");
          }
        };

    assertThatThrownBy(() -> rig.seal(CONTENT)).hasMessage("the last but one");

    assertThat(rig.ledger.report().pendingSequences()).isEmpty();
    assertThat(rig.ledger.report().abandoned()).containsAll(rig.backend.blobs.keySet());
    assertThat(rig.backend.openWriters).isZero();
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 0", "300000, 1000000"})
  void readingAheadAsksForNothingMore(int skippedFirst, int skippedLast) throws IOException {
    byte[] whole = Rig.concat(CONTENT, noise(100, 2), CONTENT);
    Root root = rig.store(CONTENT, noise(100, 2), CONTENT);
    // The first read leaves pages in the index, which would spare the second some bytes.
    rig.read(root, skippedFirst, whole.length - skippedFirst - skippedLast);
    List<Long> bytesRead = new ArrayList<>();

    for (boolean remote : List.of(false, true)) {
      rig.restart();
      rig.backend.remote = remote;
      rig.backend.bytesRead = 0;
      assertThat(rig.read(root, skippedFirst, whole.length - skippedFirst - skippedLast))
          .isEqualTo(Arrays.copyOfRange(whole, skippedFirst, whole.length - skippedLast));
      bytesRead.add(rig.backend.bytesRead);
    }

    assertThat(bytesRead.getLast()).isEqualTo(bytesRead.getFirst());
    assertThat(rig.backend.openReaders).hasValue(0);
  }

  @Test
  void eightBlobsAreOpenedAheadAndClosedIfTheClientLeaves() throws Exception {
    Root root = rig.store(CONTENT);
    ByteArrayOutputStream leaving =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            awaitOpenReaders(1 + 8);
            throw new IllegalStateException("gone");
          }
        };

    // More often than there are places, which each must therefore give back.
    for (int i = 0; i < ReadAhead.MOST_PLACES / 8 + 2; i++) {
      assertThatThrownBy(() -> rig.read(root, 0, CONTENT.length, leaving)).hasMessage("gone");
      awaitOpenReaders(0);
    }
  }

  @Test
  void damageThatIsFoundAheadFailsTheReadOnlyOnceItIsReached() throws IOException {
    Root root = rig.store(CONTENT);
    rig.backend.blobs.remove(List.copyOf(rig.backend.blobs.keySet()).get(5));
    ByteArrayOutputStream sink = new ByteArrayOutputStream();

    assertThatThrownBy(() -> rig.read(root, 0, CONTENT.length, sink))
        .isInstanceOf(IntegrityException.class);

    assertThat(sink.toByteArray()).isEqualTo(Arrays.copyOf(CONTENT, 5 * BLOB_BYTES));
  }

  private void awaitOpenReaders(int count) {
    while (rig.backend.openReaders.get() != count) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(1));
    }
  }
}
