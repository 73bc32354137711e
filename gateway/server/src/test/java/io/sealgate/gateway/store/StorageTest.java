package io.sealgate.gateway.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitBatch;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.Content;
import io.sealgate.contract.DeleteObject;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.OpenRead;
import io.sealgate.contract.PlaintextPolicy;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.gateway.live.LiveVolume;
import io.sealgate.gateway.plaintext.KeptPlaintext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The gateway's side of lost replies, fencing and damage. */
class StorageTest extends StorageFixture {
  @Test
  void aBlobIsWholeOnTheBackendBeforeItsCommitIsSent() throws Exception {
    service.commitStatus =
        batch ->
            batch.getCommitsCount() == 0
                    || file(contentOf(batch)).toFile().length() > CONTENT.length
                ? Status.OK
                : Status.DATA_LOSS;
    assertThat(read(put())).isEqualTo(CONTENT);
  }

  @Test
  void aLostReplyIsAskedForAgainUnderTheSameNumber() throws Exception {
    AtomicBoolean lost = new AtomicBoolean();
    service.commitStatus =
        batch ->
            batch.getCommitsCount() > 0 && !lost.getAndSet(true) ? Status.UNAVAILABLE : Status.OK;
    put();
    storage.close();

    List<CommitBatch> sent = service.batchesWithCommits();
    assertThat(sent).hasSize(2).containsOnly(sent.getFirst());
    assertThat(service.batches).allMatch(batch -> batch.getReport().getAbandonedBlobsCount() == 0);
    assertThat(service.batches.getLast().getReport().getClose()).isTrue();
  }

  @Test
  void theBlobOfACommitInDoubtIsKeptAndLeftToTheServiceInALaterBatch() throws Exception {
    service.commitStatus =
        batch -> batch.getCommitsCount() > 0 ? Status.DEADLINE_EXCEEDED : Status.OK;
    assertThatThrownBy(this::put).isInstanceOf(UnavailableException.class);
    CommitBatch inDoubt = service.batchesWithCommits().getFirst();
    ByteString blob = contentOf(inDoubt).getBlobs(0);

    await(() ->
        service.batches.stream()
            .anyMatch(b -> b.getReport().getAbandonedBlobsList().contains(blob)));
    assertThat(service.batches)
        .filteredOn(batch -> batch.getReport().getAbandonedBlobsList().contains(blob))
        .allMatch(batch -> batch.getNumber() > inDoubt.getNumber());
    assertThat(file(contentOf(inDoubt))).exists();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCommitInDoubtWipesTheObjectThatItMayHaveRemoved(boolean deletion) throws Exception {
    Volume keeping =
        VOLUME.toBuilder()
            .setRevision(1)
            .setPlaintext(PlaintextPolicy.newBuilder().setMode(PlaintextPolicy.Mode.KEEP))
            .build();
    try (LiveVolume live = storage.live().use(keeping)) {
      read(put());
      assertThat(KeptPlaintext.of(live).held().bytes()).isEqualTo(CONTENT.length);
      service.commitStatus =
          batch -> batch.getCommitsCount() > 0 ? Status.DEADLINE_EXCEEDED : Status.OK;
      ObjectStore.Deletion key =
          new ObjectStore.Deletion(
              "key", Precondition.getDefaultInstance(), DeleteObject.getDefaultInstance());

      assertThatThrownBy(
              () -> {
                if (deletion) {
                  storage.objects().delete(keeping, List.of(key));
                } else {
                  try (Draft draft = storage.objects().draftObject(keeping, "key", 10)) {
                    draft.write(CONTENT, 0, 10);
                    commit(draft);
                  }
                }
              })
          .isInstanceOf(UnavailableException.class);

      assertThat(KeptPlaintext.of(live).held().bytes()).isZero();
    }
  }

  @Test
  void anUploadUnderWayIsReportedAsPending() throws Exception {
    try (Draft draft = storage.objects().draft(VOLUME)) {
      draft.write(CONTENT, 0, CONTENT.length);
      await(() -> service.batches.stream().anyMatch(b -> b.getReport().getNextSequence() == 1));
      assertThat(service.batches.getLast().getReport().getPendingSequencesList())
          .containsExactly(0L);
    }
  }

  @Test
  void aClosedWriterIsReplacedAndWhatItSealedIsNotCommittedByTheNext() throws Exception {
    try (Draft draft = storage.objects().draft(VOLUME)) {
      draft.write(CONTENT, 0, CONTENT.length);
      service.commitStatus =
          batch -> batch.getWriter() == 1 ? Status.FAILED_PRECONDITION : Status.OK;
      await(() -> service.batches.stream().anyMatch(batch -> batch.getWriter() == 2));
      assertThatThrownBy(() -> commit(draft)).isInstanceOf(UnavailableException.class);
    }
    assertThat(read(put())).isEqualTo(CONTENT);
    assertThat(service.batchesWithCommits()).map(CommitBatch::getWriter).containsExactly(2L);
    ByteString givenUp = ByteString.copyFrom(new BlobId(0, 1, 0).toBytes());
    await(() ->
        service.batches.stream()
            .anyMatch(b ->
                b.getWriter() == 2 && b.getReport().getAbandonedBlobsList().contains(givenUp)));
  }

  @Test
  void aMissingBlobIsDamageOnlyIfTheBackendIsThereAndTheRootIsLive() throws Exception {
    Content content = put();
    Files.delete(file(content));

    Files.delete(marker());
    assertThatThrownBy(() -> read(content)).isInstanceOf(UnavailableException.class);
    assertThat(service.damage).isEmpty();

    backend.writeMarker(OneBackend.MARKER.text());
    service.rootIsLive = false;
    assertThatThrownBy(() -> read(content)).isInstanceOf(SupersededException.class);
    service.rootIsLive = true;
    assertThatThrownBy(() -> read(content)).isInstanceOf(DamagedException.class);
    assertThat(service.damage.getLast().getRoot()).isEqualTo(content.getRoot());
  }

  @Test
  void damageFoundDuringAnOutageIsReportedAfterIt() throws Exception {
    Content content = put();
    Files.write(file(content), new byte[CONTENT.length + 1000]);
    service.damageStatus = Status.UNAVAILABLE;
    assertThatThrownBy(() -> read(content)).isInstanceOf(UnavailableException.class);

    service.damageStatus = Status.OK;
    await(() -> !service.damage.isEmpty());
    assertThat(service.damage.getFirst().getKey()).isEqualTo("key");
  }

  @Test
  void garbageIsNotConfirmedDeletedWhileTheMarkerIsAway() throws Exception {
    Content content = put();
    Files.delete(marker());
    service.condemned.add(content.getBlobs(0));
    long claims = service.claims.get();
    await(() -> service.claims.get() >= claims + 2);
    assertThat(service.condemned).hasSize(1);

    backend.writeMarker(OneBackend.MARKER.text());
    await(service.condemned::isEmpty);
    assertThat(file(content)).doesNotExist();
  }

  @Test
  void aReadIsReportedForAsLongAsItIsOpen() throws Exception {
    Content content = put();
    List<OpenRead> meanwhile = new ArrayList<>();
    OutputStream slow =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            if (meanwhile.isEmpty()) {
              storage.reportReads();
              meanwhile.addAll(service.reads.getReadsList());
            }
          }
        };

    storage.objects().read(VOLUME, entry(content), 0, content.getSizeBytes(), slow);
    storage.reportReads();

    assertThat(meanwhile)
        .containsExactly(
            OpenRead.newBuilder()
                .setRoot(content.getRoot())
                .setTopBlob(content.getBlobs(0))
                .build());
    assertThat(service.reads.getReadsList()).isEmpty();
  }

  @Test
  void aReadThatMissedAReportSendsNothingUnlessItsRootIsStillLive() throws Exception {
    ObjectEntry late = entry(put()).toBuilder().setTurn(1).build();
    storage.reportReads();
    storage.reportReads();
    ByteArrayOutputStream sink = new ByteArrayOutputStream();

    assertThatThrownBy(() -> storage.objects().read(VOLUME, late, 0, CONTENT.length, sink))
        .isInstanceOf(SupersededException.class);
    assertThat(sink.size()).isZero();

    service.found = LookupResult.newBuilder().setVolume(VOLUME).setObject(late).build();
    storage.objects().read(VOLUME, late, 0, CONTENT.length, sink);
    assertThat(sink.toByteArray()).isEqualTo(CONTENT);
  }

  @Test
  void whatAFullBatchLeftIsSentAgainInOrder() throws IOException {
    service.mostCommits = 2;
    List<ObjectStore.Deletion> five =
        Stream.of("a", "b", "c", "d", "e")
            .map(key ->
                new ObjectStore.Deletion(
                    key, Precondition.getDefaultInstance(), DeleteObject.getDefaultInstance()))
            .toList();

    assertThat(storage.objects().delete(VOLUME, five))
        .hasSize(5)
        .noneMatch(CommitOutcome::hasRefusal);
    assertThat(
            service.batchesWithCommits().stream()
                .flatMap(batch -> batch.getCommitsList().stream().limit(2)))
        .map(Commit::getKey)
        .containsExactly("a", "b", "c", "d", "e");
  }
}
