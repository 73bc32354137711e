package io.sealgate.backends;

import static io.sealgate.backends.BlobStoreContract.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BufferBudgetTest {
  private static final byte[] PIECE = bytes(BufferBudget.SMALL_BYTES / 2);

  private final BufferBudget budget = new BufferBudget(10L * PIECE.length);

  private int piecesUntilAskedToMakeRoom(BufferBudget.Buffer buffer) {
    int pieces = 0;
    for (; !buffer.shouldMakeRoom() && pieces < 100; pieces++) {
      buffer.append(PIECE, 0, PIECE.length);
    }
    return pieces;
  }

  @Test
  void aStalledWriterMakesOthersBlobsSmallerButNeverStopsThem() {
    BufferBudget.Buffer stalled = budget.newBuffer();
    assertThat(piecesUntilAskedToMakeRoom(stalled)).isEqualTo(10);
    for (int i = 0; i < 3; i++) {
      try (BufferBudget.Buffer other = budget.newBuffer()) {
        assertThat(piecesUntilAskedToMakeRoom(other)).isEqualTo(2);
      }
    }
  }

  @Test
  void closingTwiceFreesTheMemoryOnce() {
    BufferBudget.Buffer closed = budget.newBuffer();
    closed.append(PIECE, 0, PIECE.length);
    closed.close();
    closed.close();
    assertThat(piecesUntilAskedToMakeRoom(budget.newBuffer())).isEqualTo(10);
  }

  @Test
  void theContentCanBeReadAgainForARetry() {
    BufferBudget.Buffer buffer = budget.newBuffer();
    buffer.append(PIECE, 0, 1);
    buffer.append(PIECE, 1, PIECE.length - 1);
    assertThat(buffer.newStream()).hasBinaryContent(PIECE);
    assertThat(buffer.newStream()).hasBinaryContent(PIECE);
  }
}
