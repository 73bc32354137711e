package io.sealgate.it;

import static io.sealgate.it.harness.Admin.SCHEMES;
import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Folders;
import io.sealgate.it.harness.Host;
import io.sealgate.it.harness.Host.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** What is left after one {@code kill -9} of everything, with hosts logged in, and no index. */
@ExtendWith(Deployments.class)
class BlockCrashIT {
  private static final String PREFIX = "telltale-disk-";
  private static final byte[] FLUSHED = Content.RANDOM.bytes(16 * KIB, 1);
  private static final byte[] UNFLUSHED = Content.RANDOM.bytes(16 * KIB, 2);
  private static final long KEY = 0x5ea16a7e;

  private static Deployment deployment;
  private static Path image;
  private static Disk cached;
  private static Disk reserved;

  @BeforeAll
  static void writeAndCrash(Deployment shared, @TempDir Path folder) throws IOException {
    deployment = shared;
    image = Ext4Image.create(folder);
    for (String scheme : SCHEMES) {
      Disk.create(deployment, PREFIX + scheme, Ext4Image.SIZE_BYTES, Map.of("scheme", scheme))
          .copyIn(image);
    }
    cached = Disk.create(deployment, "crash-cached", MIB, Map.of("writeBack", true));
    reserved = Disk.create(deployment, "crash-reserved", MIB);
    try (Host caching = Host.logIn(cached);
        Host holder = Host.logIn(reserved)) {
      Reservations.reserveForWriting(holder, KEY);
      caching.write(0, FLUSHED).good();
      caching.flush().good();
      caching.write(64 * KIB, UNFLUSHED).good();
      holder.write(0, UNFLUSHED).good();
      deployment.killAll();
    }
    Folders.delete(deployment.index());
    deployment.start();

    // The dead gateway's lease is over by the time client.env is there.
    try (Host host = Host.logIn(reserved)) {
      host.logOut();
    }
  }

  @ParameterizedTest
  @FieldSource("io.sealgate.it.harness.Admin#SCHEMES")
  void theImageComparesEqual(String scheme) {
    Disk disk = new Disk(deployment, PREFIX + scheme);
    disk.assertHolds(image);
    assertThat(disk.events()).isEmpty();
  }

  @Test
  void writeThroughLosesNothingThatWasAcknowledged() throws IOException {
    try (Host host = Host.logIn(reserved)) {
      assertThat(host.read(0, UNFLUSHED.length).good()).isEqualTo(UNFLUSHED);
      host.flush().good();
    }
  }

  @Test
  void writeBackKeepsWhatWasFlushedAndFailsItsFirstFlush() throws IOException {
    try (Host host = Host.logIn(cached)) {
      assertThat(host.read(0, FLUSHED.length).good()).isEqualTo(FLUSHED);
      assertThat(host.read(64 * KIB, UNFLUSHED.length).good())
          .isIn(UNFLUSHED, new byte[UNFLUSHED.length]);
      assertThat(host.flush().sense()).isNotEmpty();
      host.flush().good();
      host.logOut();
    }
    cached.io("write 0 4k", "flush");
    assertThat(cached.events()).isEmpty();
  }

  @Test
  void aPersistentReservationStillHolds() throws IOException {
    try (Host stranger = Host.logIn(reserved.access(), "second");
        Host holder = Host.logIn(reserved)) {
      assertThat(Reservations.holdersKey(stranger)).isEqualTo(KEY);
      assertThat(stranger.write(64 * KIB, FLUSHED).status()).isEqualTo(Reply.RESERVATION_CONFLICT);
      holder.write(64 * KIB, FLUSHED).good();
    }
  }
}
