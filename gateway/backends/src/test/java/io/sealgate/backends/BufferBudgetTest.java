package io.sealgate.backends;

import static io.sealgate.backends.BlobStoreContract.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class BufferBudgetTest {
  private static final byte[] LARGE = bytes(BufferBudget.SMALL_BYTES + 1);

  private final BufferBudget budget = new BufferBudget(LARGE.length, Duration.ZERO);

  @Test
  void largeBlobsRunOutOfRoomWhileSmallOnesGoOn() throws IOException {
    BufferBudget.Buffer first = budget.newBuffer();
    first.append(LARGE, 0, LARGE.length);
    for (int i = 1; i < BufferBudget.WHOLE_SHARES; i++) {
      budget.newBuffer().append(LARGE, 0, LARGE.length);
    }
    BufferBudget.Buffer late = budget.newBuffer();
    late.append(LARGE, 0, LARGE.length - 1);
    assertThatIOException()
        .isThrownBy(() -> late.append(LARGE, LARGE.length - 1, 1))
        .withMessageContaining("too many uploads");

    first.close();
    late.append(LARGE, LARGE.length - 1, 1);
    assertThat(late.newStream()).hasBinaryContent(LARGE);
  }

  @Test
  void closingTwiceFreesOneShare() throws IOException {
    BufferBudget.Buffer closed = budget.newBuffer();
    closed.close();
    closed.close();
    for (int i = 0; i < BufferBudget.SMALL_SHARES; i++) {
      budget.newBuffer();
    }
    assertThatIOException().isThrownBy(budget::newBuffer);
  }

  @Test
  void blobCannotOutgrowItsShare() throws IOException {
    BufferBudget.Buffer buffer = budget.newBuffer();
    buffer.append(LARGE, 0, LARGE.length);
    assertThatIllegalArgumentException().isThrownBy(() -> buffer.append(LARGE, 0, 1));
  }

  @Test
  void moreWritersThanSharesAllFinish() throws Exception {
    BufferBudget patient = new BufferBudget(LARGE.length, Duration.ofMinutes(1));
    Callable<Integer> writer =
        () -> {
          try (BufferBudget.Buffer buffer = patient.newBuffer()) {
            buffer.append(LARGE, 0, 1);
            Thread.sleep(Duration.ofMillis(5));
            buffer.append(LARGE, 1, LARGE.length - 1);
            Thread.sleep(Duration.ofMillis(5));
            return buffer.sizeBytes();
          }
        };
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<Integer> size : threads.invokeAll(Collections.nCopies(200, writer))) {
        assertThat(size.get()).isEqualTo(LARGE.length);
      }
    }
  }
}
