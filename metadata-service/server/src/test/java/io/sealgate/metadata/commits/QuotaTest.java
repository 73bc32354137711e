package io.sealgate.metadata.commits;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.TestWriter.APPLIED;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Commit;
import io.sealgate.contract.Content;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Versioning;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Each content is ten bytes. */
class QuotaTest {
  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();

  @Test
  void objectsCopiesAndPartsCountAndWhatFreesSpaceAlwaysFits() {
    limit(30);
    Content first = writer.content();
    Content part = writer.content();
    writer.apply(
        volume.put("a", first),
        volume.copy("a", first, "b"),
        volume.createUpload("c", "u"),
        volume.putPart("c", "u", 1, writer.content()));

    assertThat(
            writer.commit(
                volume.put("d", writer.content()),
                volume.copy("a", first, "d"),
                volume.putPart("c", "u", 2, writer.content())))
        .containsOnly(Refusal.OVER_QUOTA);
    limit(5);
    assertThat(volume.lookup("").getRoomBytes()).isEqualTo(-25);
    writer.apply(
        volume.put("a", writer.content()),
        volume.putPart("c", "u", 1, part),
        volume.complete("c", "u", Map.of(1, part), writer.content()),
        volume.delete("b"));
    assertThat(volume.usedBytes()).isEqualTo(20);
  }

  @Test
  void oldVersionsCountUntilTheyAreRemoved() {
    volume.set(Versioning.VERSIONING_ENABLED);
    limit(10);
    long version = writer.outcomes(volume.put("a", writer.content())).getFirst().getVersion();

    assertThat(
            writer.commit(
                volume.delete("a"),
                volume.put("a", writer.content()),
                volume.deleteVersion("a", version),
                volume.put("a", writer.content())))
        .containsExactly(APPLIED, Refusal.OVER_QUOTA, APPLIED, APPLIED);
  }

  @Test
  void racingWritersNeverPassIt() throws Exception {
    limit(100);
    List<Callable<List<Refusal>>> racers = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      TestWriter racer = SERVICE.newWriter();
      Commit put = volume.put("k" + i, racer.content());
      racers.add(() -> racer.commit(put));
    }
    try (ExecutorService pool = Executors.newFixedThreadPool(8)) {
      assertThat(pool.invokeAll(racers))
          .flatMap(Future::resultNow)
          .filteredOn(APPLIED::equals)
          .hasSize(10);
    }
    assertThat(volume.versions()).hasSize(10);
  }

  @Test
  void noClaimedSizeMakesTheSumOverflow() {
    writer.apply(volume.put("a", writer.content()));
    JdbcClient.create(SERVICE.pool())
        .sql("UPDATE bucket_usage SET used_bytes = ? WHERE volume_id = ?")
        .params(Long.MAX_VALUE, volume.id())
        .update();

    writer.apply(volume.put("b", writer.content()));
    limit(10);
    assertThat(volume.lookup("").getRoomBytes()).isNegative();
  }

  private void limit(long bytes) {
    SERVICE.admin().patch(volume.path(), "{\"quotaBytes\": " + bytes + "}").assertDone();
  }
}
