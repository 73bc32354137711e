package io.sealgate.metadata.traces;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Recording;
import io.sealgate.contract.TraceChunk;
import io.sealgate.contract.TraceRow;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestVolume;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TracesTest {
  private final AdminClient admin = SERVICE.admin();
  private final TestVolume volume = SERVICE.newVolume();
  private final String traces = volume.path() + "/traces";

  @Test
  void gatewaysRowsAreMergedByTimeAndStoredOnce() {
    long id = start("{}");
    append(chunk(id, 1, 1, row(5_000_000, 900), row(7_500_000, -3)));
    append(chunk(id, 1, 1, row(5_000_000, 900), row(7_500_000, -3)));
    append(chunk(id, 2, 1, row(5_000_001, -3)).setLast(true));
    append(chunk(id, 1, 2, row(8_000_000, 44)).setLast(true));
    admin.get(traces + "/" + id + "/csv").assertProblem(409, "still recording");

    JsonNode trace = stop(id);

    assertThat(trace.get("rows").asInt()).isEqualTo(4);
    assertThat(trace.get("complete").asBoolean()).isTrue();
    assertThat(admin.get(traces + "/" + id + "/csv").body())
        .isEqualTo(
            """
            time,operation,file,offset,length
            0.000000,read,1,0,512
            0.000001,read,2,0,512
            2.500000,read,2,0,512
            3.000000,read,3,0,512
            """);
  }

  @Test
  void theSaltLastsAsLongAsTheRecording() {
    long id = start("{}");
    assertThat(recording().getTraceId()).isEqualTo(id);
    assertThat(recording().getSalt()).hasSize(16);
    admin.post(traces, "{}").assertProblem(409, "being recorded already");

    stop(id);

    assertThat(recording()).isEqualTo(Recording.getDefaultInstance());
  }

  @Test
  void aFullTraceStopsAndCountsWhatItDropped() {
    long id = start("{'rowLimit': 1}");
    append(chunk(id, 1, 1, row(1, 1), row(2, 1)).setDroppedRows(10).setLast(true));

    SERVICE.collectGarbage();

    JsonNode trace = admin.get(traces + "/" + id).json();
    assertThat(trace.get("recording").asBoolean()).isFalse();
    assertThat(trace.get("droppedRows").asInt()).isEqualTo(11);
    assertThat(trace.get("complete").asBoolean()).isFalse();
    assertThat(admin.get(traces + "/" + id + "/csv").body()).hasLineCount(2);
  }

  @Test
  void aForgottenRecordingStopsWhenItsTimeIsUp() {
    long id = start("{'seconds': 3600}");
    SERVICE.collectGarbage();
    assertThat(recording().getTraceId()).isEqualTo(id);

    SITE.sql()
        .sql("UPDATE traces SET ends_at = ends_at - interval '1 hour' WHERE id = ?")
        .param(id)
        .update();
    SERVICE.collectGarbage();

    assertThat(recording().getTraceId()).isZero();
  }

  @Test
  void aTraceIsIncompleteUntilEveryRecorderHasEnded() {
    long id = start("{}");
    append(chunk(id, 1, 1));
    assertThat(stop(id).get("complete").asBoolean()).isFalse();

    append(chunk(id, 1, 2).setLast(true));

    assertThat(stop(id).get("complete").asBoolean()).isTrue();
  }

  @Test
  void onlyTheLatestTracesAreKept() {
    long first = start("{}");
    stop(first);
    for (int i = 0; i < 4; i++) {
      stop(start("{}"));
    }

    assertThat(admin.get(traces).json()).hasSize(4);
    append(chunk(first, 1, 1, row(1, 1)));
    admin.get(traces + "/" + first).assertProblem(404, "has no trace");
  }

  @Test
  void aTraceGoesWhenItOrItsVolumeIsDeleted() {
    long id = start("{}");
    admin.delete(SERVICE.newVolume().path() + "/traces/" + id).assertProblem(404, "has no trace");
    admin.delete(traces + "/" + id).assertDone();
    assertThat(recording().getTraceId()).isZero();

    long next = start("{}");
    append(chunk(next, 1, 1, row(1, 1)));
    admin.delete(volume.path()).assertDone();

    assertThat(
            SITE.sql()
                .sql("SELECT FROM trace_chunks WHERE trace_id = ?")
                .param(next)
                .query()
                .listOfRows())
        .isEmpty();
  }

  @Test
  void limitsAreChecked() {
    admin.post(traces, "{'seconds': 0}").assertProblem(400, "one second to one day");
    admin.post(traces, "{'seconds': 86401}").assertProblem(400, "one second to one day");
    admin.post(traces, "{'rowLimit': 1000001}").assertProblem(400, "1,000,000 rows");
    admin.post("/api/v1/volumes/absent/traces", "{}").assertProblem(404, "no volume absent");
  }

  private long start(String body) {
    return admin.post(traces, body).json().get("id").asLong();
  }

  private JsonNode stop(long id) {
    return admin.post(traces + "/" + id + "/stop", "").json();
  }

  private Recording recording() {
    return volume.lookup("any").getVolume().getRecording();
  }

  private static void append(TraceChunk.Builder chunk) {
    SERVICE.component(TraceChunks.class).append(chunk.build());
  }

  private static TraceChunk.Builder chunk(long id, long recorder, long number, TraceRow... rows) {
    return TraceChunk.newBuilder()
        .setTraceId(id)
        .setRecorder(recorder)
        .setNumber(number)
        .addAllRows(List.of(rows));
  }

  private static TraceRow row(long micros, long file) {
    return TraceRow.newBuilder().setEpochMicros(micros).setFile(file).setLengthBytes(512).build();
  }
}
