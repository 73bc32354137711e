package io.sealgate.gateway.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Content;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ResealObject;
import io.sealgate.contract.Volume;
import io.sealgate.engine.NewerFormatException;
import io.sealgate.engine.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Sealing an object again: its parts, its readers, and what stops it. */
class ResealingTest extends StorageFixture {
  private static final Volume CHANGED =
      VOLUME.toBuilder().setScheme("entropy").setBlockBytes(4096).setSealing(2).build();

  @Test
  void anObjectIsResealedInPartsThatOneCommitJoins() throws Exception {
    byte[] content = new byte[300_000];
    new SplittableRandom(1).nextBytes(content);
    Content old = put(content);
    List<Long> offsets = new ArrayList<>();

    storage
        .resealer()
        .withPartBytes(140_000)
        .reseal(CHANGED, entry(old), (offset, length) -> offsets.add(offset));

    ResealObject swap = lastSwap();
    assertThat(offsets).containsExactly(0L, 140_000L, 280_000L);
    assertThat(swap.getOldRoot()).isEqualTo(old.getRoot());
    assertThat(swap.getContent().getSealing()).isEqualTo(CHANGED.getSealing());
    assertThat(swap.getContent().getBlobsList()).hasSize(4).doesNotContain(old.getBlobs(0));
    Files.delete(file(old));
    assertThat(read(swap.getContent())).isEqualTo(content);
  }

  @Test
  void aResealThatIsStoppedCommitsNothingAndGivesUpItsBlobs() throws Exception {
    ObjectEntry old = entry(put());
    ObjectResealer.Gate stopping =
        (offset, length) -> {
          if (offset > 0) {
            throw new IOException("stopped");
          }
        };

    assertThatThrownBy(
            () -> storage.resealer().withPartBytes(200_000).reseal(CHANGED, old, stopping))
        .hasMessage("stopped");

    await(() -> service.batches.stream().anyMatch(b -> b.getReport().getAbandonedBlobsCount() > 0));
    assertThat(service.batchesWithCommits()).hasSize(1);
  }

  @Test
  void aReadGoesOnFromARewrittenRootButNeverFromOtherContent() throws Exception {
    byte[] content = new byte[300_000];
    new SplittableRandom(2).nextBytes(content);
    Content old = put(content);
    reseal(old);
    ResealObject swap = lastSwap();
    byte[] stored = Files.readAllBytes(file(old));
    stored[150_000] ^= 1;
    Files.write(file(old), stored);
    service.rootIsLive = false;

    ObjectEntry sameBytesPutAgain = entry(put(content));
    service.found =
        LookupResult.newBuilder().setVolume(CHANGED).setObject(sameBytesPutAgain).build();
    assertThatThrownBy(() -> read(old)).isInstanceOf(SupersededException.class);

    service.found =
        service.found.toBuilder()
            .setObject(entry(swap.getContent()).toBuilder().setLineage(swap.getLineage()))
            .build();
    assertThat(read(old)).isEqualTo(content);
  }

  @Test
  void aResealGetsPastABadSectorAsItGetsPastDamageButRaisesNoEvent() throws Exception {
    Content old = put();
    readsToFail.set(Integer.MAX_VALUE);

    assertThatThrownBy(() -> reseal(old)).isInstanceOf(DamagedException.class);

    assertThatThrownBy(() -> read(old)).isInstanceOf(UnavailableException.class);
    assertThat(service.damage).isEmpty();
    assertThat(service.batchesWithCommits()).hasSize(1);
  }

  @Test
  void aRootOfANewerFormatIsRefusedWithNoEventAndNoCommit() throws Exception {
    Content newer = put().toBuilder().setRoot(ByteString.fromHex("0201")).build();

    assertThatThrownBy(() -> read(newer)).isInstanceOf(NewerFormatException.class);
    assertThatThrownBy(() -> reseal(newer)).isInstanceOf(NewerFormatException.class);
    assertThat(service.damage).isEmpty();
    assertThat(service.batchesWithCommits()).hasSize(1);
  }

  @Test
  void aResealTakesNoOutageForABadSector() throws Exception {
    Content old = put();
    backendIsFull = true;
    assertThatThrownBy(() -> reseal(old)).isInstanceOf(UnavailableException.class);
    backendIsFull = false;

    readsToFail.set(Integer.MAX_VALUE);
    Files.delete(marker());
    assertThatThrownBy(() -> reseal(old)).isInstanceOf(UnavailableException.class);
    backend.writeMarker(OneBackend.MARKER.text());

    readsToFail.set(1);
    reseal(old);
    assertThat(read(lastSwap().getContent())).isEqualTo(CONTENT);
  }

  private void reseal(Content old) throws IOException {
    storage.resealer().reseal(CHANGED, entry(old), (offset, length) -> {});
  }

  private ResealObject lastSwap() {
    return service.batchesWithCommits().getLast().getCommits(0).getResealObject();
  }
}
