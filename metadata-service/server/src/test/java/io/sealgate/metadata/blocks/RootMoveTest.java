package io.sealgate.metadata.blocks;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.freedAfterGrace;
import static io.sealgate.metadata.testing.TestDisk.held;
import static io.sealgate.metadata.testing.TestWriter.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.ListHeldBlobsRequest;
import io.sealgate.contract.ListHeldBlobsResponse;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.contract.MoveRootResponse.Outcome;
import io.sealgate.contract.WriterReport;
import io.sealgate.metadata.testing.TestDisk;
import io.sealgate.metadata.testing.TestWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RootMoveTest {
  private final TestDisk disk = SERVICE.newDisk();
  private final TestWriter writer = SERVICE.newWriter();
  private final ByteString first = writer.newBlob();
  private final ByteString second = writer.newBlob();

  @BeforeEach
  void attach() {
    freedAfterGrace();
    disk.attach();
  }

  @Test
  void successorFindsTheLastRootAndItsBlobs() {
    disk.apply(disk.next().addAdded(held(first, 10)).addAdded(held(second, 5)));
    disk.apply(disk.next());
    disk.apply(disk.next().addGrown(held(first, 30)).addGrown(held(second, 7)));
    assertThat(disk.blobs()).containsExactly(held(first, 30), held(second, 7));
    MoveRootRequest.Builder last = disk.next().addGrown(held(first, 40)).addDropped(second);
    disk.apply(last);

    assertThat(disk.attach())
        .extracting(
            AttachResponse::getRoot, AttachResponse::getSequence, AttachResponse::getStoredBytes)
        .containsExactly(last.getRoot(), 4L, 40L);
    assertThat(disk.blobs()).containsExactly(held(first, 40));
  }

  @Test
  void repeatChangesNothingEvenAfterItsWriterClosed() {
    MoveRootRequest.Builder adding = disk.next().addAdded(held(first, 10)).setAssessedBytes(8);
    disk.apply(adding);
    writer.report(WriterReport.newBuilder().setClose(true));
    disk.apply(adding);
    MoveRootRequest.Builder growing =
        disk.next().addGrown(held(first, 20)).setAssessedBytes(8).setRandomBytes(4);
    disk.apply(growing);
    disk.apply(growing);

    assertThat(disk.stats().get("storedBytes").asLong()).isEqualTo(20);
    assertThat(disk.stats().get("randomBlockFraction").asDouble()).isEqualTo(0.25);
    disk.apply(disk.next().addDropped(first));
    assertThat(freedAfterGrace()).containsExactly(first);
  }

  @Test
  void wrongSequenceOrTokenIsFenced() {
    MoveRootRequest.Builder early = disk.next().addAdded(held(first, 1));
    disk.apply(early);
    MoveRootRequest.Builder latest = disk.next();
    disk.apply(latest);

    assertThat(disk.send(early)).isEqualTo(Outcome.FENCED);
    assertThat(disk.send(disk.next().setSequence(2))).isEqualTo(Outcome.FENCED);
    MoveRootRequest.Builder late = disk.next().addGrown(held(first, 9));
    disk.attach();
    assertThat(disk.send(late)).isEqualTo(Outcome.FENCED);
    assertThat(disk.send(late.addAdded(held(second, 1)))).isEqualTo(Outcome.FENCED);
    assertThat(disk.send(latest)).isEqualTo(Outcome.FENCED);
    assertThat(disk.send(latest.setLease(disk.lease()))).isEqualTo(Outcome.FENCED);
    assertThat(disk.blobs()).containsExactly(held(first, 1));
    assertThat(disk.attach().getSequence()).isEqualTo(2);
  }

  @Test
  void blobIsRefusedOnceItsWriterIsDoneWithIt() {
    writer.report(WriterReport.newBuilder().setNextSequence(2).addPendingSequences(1));
    TestWriter closed = SERVICE.newWriter();
    closed.report(WriterReport.newBuilder().setClose(true));
    ByteString foreign = ByteString.copyFrom(new byte[8]).concat(second.substring(8));

    for (ByteString refused : List.of(first, closed.newBlob(), foreign)) {
      assertThat(disk.send(disk.next().addAdded(held(second, 1)).addAdded(held(refused, 1))))
          .isEqualTo(Outcome.BLOB_REFUSED);
    }
    assertThat(disk.blobs()).isEmpty();
    disk.apply(
        disk.next().addAdded(held(second, 1)).addAdded(held(SERVICE.newWriter().newBlob(), 1)));
  }

  @Test
  void racingCopiesOfOneChangeApplyOnce() {
    for (int round = 1; round <= 20; round++) {
      MoveRootRequest.Builder builder =
          round == 1
              ? disk.next().addAdded(held(first, 1))
              : disk.next().addGrown(held(first, round));
      MoveRootRequest move =
          round % 2 == 0 ? builder.build() : builder.addAdded(held(writer.newBlob(), 100)).build();
      CompletableFuture<Outcome> copy =
          CompletableFuture.supplyAsync(() -> disk.send(move.toBuilder()));
      disk.apply(move.toBuilder());
      assertThat(copy.join()).isEqualTo(Outcome.APPLIED);
    }
    assertThat(disk.attach().getStoredBytes()).isEqualTo(20 + 10 * 100);
  }

  @Test
  void malformedChangeIsDeclinedWhole() {
    disk.apply(disk.next().addAdded(held(first, 1)));
    for (MoveRootRequest.Builder move :
        List.of(
            disk.next().setRoot(ByteString.copyFrom(new byte[193])),
            disk.next().setMappedBytes(-1),
            disk.next().setAssessedBytes(Long.MAX_VALUE),
            disk.next().addAdded(held(first, 2)),
            disk.next().addAdded(held(second, -1)),
            disk.next().addAdded(held(second.substring(1), 1)),
            disk.next().addGrown(held(first, 2)).addGrown(held(first, 3)),
            disk.next().addGrown(held(first, 2)).addGrown(held(second, 2)),
            disk.next().addAdded(held(writer.newBlob(), 1)).addGrown(held(second, 2)),
            disk.next().addDropped(ByteString.EMPTY))) {
      assertFails(Status.Code.INVALID_ARGUMENT, () -> disk.send(move));
    }
    assertThat(disk.blobs()).containsExactly(held(first, 1));
    assertThat(disk.attach())
        .extracting(AttachResponse::getSequence, AttachResponse::getStoredBytes)
        .containsExactly(1L, 1L);
  }

  @Test
  void listingPagesThroughWhatWasAddedInTime() {
    ByteString third = writer.newBlob();
    disk.apply(disk.next().addAdded(held(third, 3)).addAdded(held(first, 1)));
    disk.apply(disk.next().addAdded(held(second, 2)));

    assertThat(list(disk.listing().setLimit(2)).getBlobsList())
        .containsExactly(held(first, 1), held(second, 2));
    assertThat(list(disk.listing().setAfter(first).setAddedBySequence(1)).getBlobsList())
        .containsExactly(held(third, 3));
    assertFails(Status.Code.INVALID_ARGUMENT, () -> list(disk.listing().setLimit(0)));
    ListHeldBlobsRequest.Builder stale = disk.listing();
    disk.attach();
    assertThat(list(stale).getLease().getHeld()).isFalse();
    assertThat(list(stale).getBlobsList()).isEmpty();
  }

  private static ListHeldBlobsResponse list(ListHeldBlobsRequest.Builder request) {
    return SERVICE.blocks().listHeldBlobs(request.build());
  }
}
