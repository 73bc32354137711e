package io.sealgate.gateway.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Recording;
import io.sealgate.contract.TraceChunk;
import io.sealgate.contract.TraceRow;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.plaintext.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TapTest {
  private static final int ROOM_ROWS = 20_000;
  private static final long FILE = 7;
  private static final Volume OFF = Volume.getDefaultInstance();

  private final List<TraceChunk> sent = new ArrayList<>();
  private final Recorders recorders = new Recorders(this::append, ROOM_ROWS);
  private final Tap tap = new Tap(OFF, recorders);
  private boolean serviceIsAway;

  @Test
  void recordsJustWhileTheVolumeSaysSo() throws UnavailableException {
    read(tap, 1);
    tap.changed(recording(1));
    read(tap, 2);
    tap.changed(recording(1).toBuilder().setScheme("entropy").build());
    read(tap, 3);
    assertThat(tap.isBusy()).isTrue();
    tap.changed(OFF);
    read(tap, 4);
    tap.catchUp();

    assertThat(rows()).extracting(TraceRow::getOffsetBytes).containsExactly(2L, 3L);
    assertThat(sent).extracting(TraceChunk::getLast).containsExactly(false, true);
    assertThat(tap.isBusy()).isFalse();
  }

  @Test
  void gatewaysAgreeOnAFileWithinATraceAndNotBeyond() throws UnavailableException {
    for (int traceId : List.of(1, 1, 2)) {
      read(new Tap(recording(traceId), recorders), 0);
      recorders.send();
    }

    List<Long> files = rows().stream().map(TraceRow::getFile).toList();
    assertThat(files.get(0)).isEqualTo(files.get(1)).isNotIn(files.get(2), FILE);
  }

  @Test
  void inAnOutageItKeepsWhatFitsAndCountsTheRest() throws UnavailableException {
    tap.changed(recording(1));
    serviceIsAway = true;
    for (int i = 0; i < ROOM_ROWS + 5; i++) {
      read(tap, i);
    }
    assertThatThrownBy(tap::catchUp).isInstanceOf(UnavailableException.class);
    serviceIsAway = false;
    tap.catchUp();
    read(tap, ROOM_ROWS);
    tap.catchUp();

    assertThat(rows().stream().map(TraceRow::getOffsetBytes).toList())
        .isEqualTo(LongStream.rangeClosed(0, ROOM_ROWS).boxed().toList());
    assertThat(sent.stream().mapToLong(TraceChunk::getDroppedRows).sum()).isEqualTo(5);
    assertThat(sent).extracting(TraceChunk::getNumber).isSorted().doesNotHaveDuplicates();
  }

  private void append(TraceChunk chunk) throws UnavailableException {
    if (serviceIsAway) {
      throw new UnavailableException("away");
    }
    sent.add(chunk);
  }

  private List<TraceRow> rows() {
    return sent.stream().flatMap(chunk -> chunk.getRowsList().stream()).toList();
  }

  private static void read(Tap tap, long offsetBytes) {
    tap.counted(new Access(false, FILE, offsetBytes, 1, 0), 0, 0);
  }

  private static Volume recording(int traceId) {
    ByteString salt = ByteString.copyFromUtf8("%016d".formatted(traceId));
    return Volume.newBuilder()
        .setRecording(Recording.newBuilder().setTraceId(traceId).setSalt(salt))
        .build();
  }
}
