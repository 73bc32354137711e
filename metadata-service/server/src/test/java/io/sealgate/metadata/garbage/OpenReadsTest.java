package io.sealgate.metadata.garbage;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static io.sealgate.metadata.testing.Shared.freedAfterGrace;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Content;
import io.sealgate.contract.ReadsReport;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OpenReadsTest {
  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();
  private final Reader reader = new Reader(1);

  private static final class Reader {
    private final long id;
    private long number;
    private long turn;

    Reader(long id) {
      this.id = id;
    }

    ReadsReport next(Content... reading) {
      ReadsReport.Builder report =
          ReadsReport.newBuilder().setReader(id).setNumber(++number).setHorizon(turn);
      for (Content content : reading) {
        report.addReadsBuilder().setRoot(content.getRoot()).setTopBlob(content.getBlobs(0));
      }
      return report.build();
    }

    void report(Content... reading) {
      turn = SERVICE.rpc().reportReads(next(reading)).getTurn();
    }

    /**
     * The first learns a turn that is past all that is condemned, and the second answers for it.
     */
    void catchUp(Content... reading) {
      report(reading);
      report(reading);
    }
  }

  @BeforeEach
  void join() {
    freedAfterGrace();
    reader.report();
  }

  @AfterEach
  void leave() {
    SITE.sql().sql("DELETE FROM readers").update();
  }

  @Test
  void nothingGoesUntilEveryGatewayHasAnsweredForItsLookups() {
    Reader other = new Reader(2);
    other.report();
    Content content = putAndDelete(writer.content());

    assertThat(freedAfterGrace()).isEmpty();
    reader.catchUp();
    other.report();
    assertThat(SERVICE.collectGarbage()).isEmpty();

    other.report();
    assertThat(SERVICE.collectGarbage()).containsExactly(content.getBlobs(0));
  }

  @Test
  void aReadKeepsItsOwnBlobsAndNoOthers() {
    Content small = putAndDelete(writer.content());
    Content large = putAndDelete(writer.content(writer.newBlob(), writer.newBlob()));
    Content unread = putAndDelete(writer.content(writer.newBlob(), writer.newBlob()));
    freedAfterGrace();

    reader.catchUp(small, large);
    assertThat(SERVICE.collectGarbage()).hasSameElementsAs(unread.getBlobsList());
    reader.report(small);
    assertThat(SERVICE.collectGarbage()).hasSameElementsAs(large.getBlobsList());
    reader.report();
    assertThat(SERVICE.collectGarbage()).hasSameElementsAs(small.getBlobsList());
    assertThat(
            SITE.sql()
                .sql("SELECT count(*) FROM former_blobs WHERE blob = ?")
                .param(large.getBlobs(1).toByteArray())
                .query(Long.class)
                .single())
        .isZero();
  }

  @Test
  void aReadOutlivesItsVolume() {
    Content large = writer.content(writer.newBlob(), writer.newBlob());
    writer.apply(volume.put("a", large));
    writer.settle();
    SERVICE.admin().delete(volume.path() + "?force=true").assertDone();
    freedAfterGrace();

    reader.catchUp(large);
    assertThat(SERVICE.collectGarbage()).isEmpty();
    reader.report();
    assertThat(SERVICE.collectGarbage()).hasSameElementsAs(large.getBlobsList());
  }

  @Test
  void anOvertakenReportChangesNothing() {
    Content content = putAndDelete(writer.content());
    freedAfterGrace();
    reader.report(content);
    ReadsReport overtaken = reader.next();
    reader.report(content);

    SERVICE.rpc().reportReads(overtaken);

    assertThat(SERVICE.collectGarbage()).isEmpty();
  }

  @Test
  void aSilentGatewayExpiresButNotThroughAnOutageOfTheService() {
    Content content = putAndDelete(writer.content());
    freedAfterGrace();
    new Reader(2).catchUp(content);

    SITE.sql()
        .sql(
            "UPDATE readers SET heard_at = now() - interval '1 h', steady_since = now() - interval '2 h'")
        .update();
    reader.catchUp();
    assertThat(SERVICE.collectGarbage()).isEmpty();

    SITE.sql()
        .sql(
            "UPDATE readers SET heard_at = now() + interval '1 h', steady_since = now() - interval '1 min' WHERE id = 1")
        .update();
    reader.report();
    assertThat(SERVICE.collectGarbage()).containsExactly(content.getBlobs(0));
  }

  private Content putAndDelete(Content content) {
    writer.apply(volume.put("a", content));
    writer.apply(volume.delete("a"));
    writer.settle();
    return content;
  }
}
