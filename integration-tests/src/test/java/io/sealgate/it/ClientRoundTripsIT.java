package io.sealgate.it;

import static io.sealgate.it.harness.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.clients.AwsCli;
import io.sealgate.it.clients.FolderClient;
import io.sealgate.it.clients.JavaSdk;
import io.sealgate.it.clients.Mc;
import io.sealgate.it.clients.Rclone;
import io.sealgate.it.clients.S3cmd;
import io.sealgate.it.clients.Script;
import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Client;
import io.sealgate.it.harness.Content;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each real client, with its default settings, does a day's work and gets its bytes back. */
@Tag("full")
class ClientRoundTripsIT extends OverBothSchemes {
  private static final String AWKWARD_KEY = "a b+c%41=é&.bin";

  private SampleFolder folder;

  @BeforeEach
  void makeFolder() throws IOException {
    folder = SampleFolder.create(temporary.resolve("source"), 10);
  }

  @Test
  void awsCommandLine() throws IOException {
    roundTrip(new AwsCli(session));
  }

  /** "s3" is Signature Version 2. */
  @ParameterizedTest
  @ValueSource(strings = {"default", "s3"})
  void boto3(String signatureVersion) throws IOException {
    roundTrip(Script.boto3(session, signatureVersion));
  }

  @Test
  void javaSdk() throws IOException {
    roundTrip(new JavaSdk(bucket.s3()));
  }

  @Test
  void javascriptSdk() throws IOException {
    roundTrip(Script.javascript(session));
  }

  @Test
  void rclone() throws IOException {
    roundTrip(new Rclone(session));
  }

  @Test
  void mc() throws IOException {
    roundTrip(new Mc(session));
  }

  @Test
  void s3cmd() throws IOException {
    roundTrip(new S3cmd(session));
  }

  @Test
  void s3cmdWithSignatureV2() throws IOException {
    roundTrip(new S3cmd(session, "--signature-v2"));
  }

  @Test
  void pyarrow() throws IOException {
    roundTrip(Script.pyarrow(session));
  }

  /** restic chooses its own keys, and keeps its packs too small to send in parts. */
  @Test
  void resticBacksUpCopiesPrunesAndRestores() throws IOException {
    String first = bucket.name() + "/first";
    String second = bucket.name() + "/second";
    String start = "s3:" + session.endpoint().url() + "/";

    Client.RESTIC.upload(session, folder.root(), first);
    Client.RESTIC.run(session, "--repo=" + start + second, "init");
    Client.RESTIC.run(
        session,
        "--repo=" + start + second,
        "copy",
        "--from-repo=" + start + first,
        "--from-password-command=printenv RESTIC_PASSWORD");
    assertThat(bucket.keys()).anyMatch(key -> key.startsWith("first/data/"));
    Client.RESTIC.run(session, "--repo=" + start + first, "forget", "--prune", "latest");
    assertThat(bucket.keys()).noneMatch(key -> key.startsWith("first/data/"));

    Client.RESTIC.run(session, "--repo=" + start + second, "check", "--read-data");
    Client.RESTIC.download(session, second, temporary.resolve("copy"));
    folder.assertCopiedTo(temporary.resolve("copy"));
  }

  private void roundTrip(FolderClient client) throws IOException {
    byte[] large = Content.RANDOM.bytes(client.multipartBytes(), 1);
    Files.write(folder.root().resolve(AWKWARD_KEY), large);
    String name = "own-" + bucket.name();
    Bucket witness = new Bucket(bucket.s3(), name);

    client.createBucket(name);
    client.upload(folder.root(), name, "first");
    assertThat(client.keys(name)).containsExactlyInAnyOrderElementsOf(folder.keysUnder("first"));
    assertThat(witness.keys()).containsAll(folder.keysUnder("first"));
    assertCameInSeveralParts(name, "first/" + AWKWARD_KEY);

    client.copy(name, "first", "second");
    client.delete(name, "first");
    assertThat(client.keys(name)).containsExactlyInAnyOrderElementsOf(folder.keysUnder("second"));

    client.download(name, "second", temporary.resolve("copy"));
    folder.assertCopiedTo(temporary.resolve("copy"));

    client.delete(name, "second");
    client.deleteBucket(name);
    assertRefused(404, "NoSuchBucket", witness::keys);
  }
}
