package io.sealgate.gateway.s3.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.gateway.s3.wire.S3Exception;
import org.junit.jupiter.api.Test;

class DocumentBudgetTest {
  @Test
  void largeDocumentsWaitTheirTurnAndSmallOnesNeverDo() throws S3Exception {
    DocumentBudget budget = new DocumentBudget(8L * DocumentBudget.LARGEST_DOCUMENT_BYTES);
    byte[] large = new byte[DocumentBudget.LARGEST_DOCUMENT_BYTES];
    DocumentBudget.Document first = budget.new Document();
    first.write(large, 0, large.length);
    for (int i = 0; i < 3; i++) {
      budget.new Document().write(large, 0, large.length);
    }
    DocumentBudget.Document late = budget.new Document();

    late.write(large, 0, 1000);
    assertThatThrownBy(() -> late.write(large, 0, 100_000)).hasMessage("SlowDown");
    first.close();
    late.write(large, 0, 100_000);
    assertThat(late.bytes()).hasSize(101_000);
  }
}
