package io.sealgate.it;

import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Failures.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.clients.AwsCli;
import io.sealgate.it.clients.Browser;
import io.sealgate.it.clients.Mc;
import io.sealgate.it.clients.S3cmd;
import io.sealgate.it.clients.Script;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Folders;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What particular clients do beyond storing and fetching a folder. */
@Tag("full")
class ClientFeaturesIT extends OverBothSchemes {
  private static final String KEY = "dir/a b+c%41=é&.bin";
  private static final byte[] SMALL = Content.RANDOM.bytes(200_001, 1);
  private static final byte[] LARGE = Content.RANDOM.bytes(17 * MIB + 3, 2);
  private static final String CUSTOMER_KEY = "thirty-two bytes of a secret key";
  private static final String OTHER_KEY = "thirty-two bytes of a second key";

  private Browser browser;

  @BeforeEach
  void openBrowser() throws GeneralSecurityException {
    browser = new Browser(certificate);
  }

  @AfterEach
  void closeBrowser() {
    browser.close();
  }

  @Test
  void awsSyncCopiesNothingTheSecondTimeInEitherDirection() throws IOException {
    AwsCli aws = new AwsCli(session);
    SampleFolder folder = SampleFolder.create(temporary.resolve("source"), 10);
    // The gateway's times are whole seconds, so a file from the second of its upload looks newer.
    for (Path file : Folders.files(folder.root())) {
      Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
    }
    String source = folder.root().toString();
    Path copy = temporary.resolve("copy");

    assertThat(aws.s3("sync", "--delete", source, url("up"))).contains("upload:");
    assertThat(aws.s3("sync", "--delete", source, url("up"))).isEmpty();
    assertThat(aws.s3("sync", "--delete", url("up"), copy.toString())).contains("download:");
    assertThat(aws.s3("sync", "--delete", url("up"), copy.toString())).isEmpty();
    folder.assertCopiedTo(copy);
  }

  @Test
  void awsKeepsAndCopiesPartsUnderACustomerKey() throws IOException {
    AwsCli aws = new AwsCli(session);
    Path source = file("source", LARGE);
    Path copy = temporary.resolve("copy");

    aws.s3("cp", source.toString(), url(KEY), "--sse-c=AES256", "--sse-c-key=" + CUSTOMER_KEY);
    aws.s3(
        "cp",
        url(KEY),
        url("again"),
        "--sse-c-copy-source=AES256",
        "--sse-c-copy-source-key=" + CUSTOMER_KEY,
        "--sse-c=AES256",
        "--sse-c-key=" + OTHER_KEY);
    aws.s3("cp", url("again"), copy.toString(), "--sse-c=AES256", "--sse-c-key=" + OTHER_KEY);

    assertThat(Files.mismatch(source, copy)).isEqualTo(-1);
    assertCameInSeveralParts(bucket.name(), KEY);
    assertRefused(400, "InvalidRequest", () -> bucket.get(KEY));
    assertRefused(400, "InvalidRequest", () -> bucket.get("again"));
  }

  @Test
  void boto3KeepsPartsUnderACustomerKey() throws IOException {
    Script boto3 = Script.boto3(session, "default");
    Path source = file("source", LARGE);
    Path copy = temporary.resolve("copy");

    boto3.call("upload_with_key", source.toString(), bucket.name(), KEY, CUSTOMER_KEY);
    boto3.call("download_with_key", bucket.name(), KEY, copy.toString(), CUSTOMER_KEY);

    assertThat(Files.mismatch(source, copy)).isEqualTo(-1);
    assertCameInSeveralParts(bucket.name(), KEY);
    assertRefused(400, "InvalidRequest", () -> bucket.get(KEY));
  }

  @ParameterizedTest
  @CsvSource({"default, AWSAccessKeyId=", "s3v4, X-Amz-Credential="})
  void boto3PresignsUrls(String signatureVersion, String sign) {
    JsonNode urls = Script.boto3(session, signatureVersion).call("presign", bucket.name(), KEY);
    String put = urls.get("put").asString();
    String get = urls.get("get").asString();
    assertThat(List.of(put, get)).allMatch(url -> url.contains(sign));

    assertStatus(200, browser.put(put, SMALL));
    bucket.assertHolds(KEY, SMALL);
    HttpResponse<byte[]> fetched = browser.get(get);
    assertGives(SMALL, fetched);
    assertThat(fetched.headers().firstValue("Content-Disposition"))
        .hasValue("attachment; filename=\"a b.bin\"");
    assertStatus(403, browser.get(put));
  }

  @ParameterizedTest
  @CsvSource({"default, AWSAccessKeyId", "s3v4, x-amz-credential"})
  void boto3PresignsForms(String signatureVersion, String sign) {
    JsonNode form =
        Script.boto3(session, signatureVersion)
            .call("presign_form", bucket.name(), "dir/${filename}", Integer.toString(SMALL.length));
    assertThat(form.get("fields").propertyNames()).contains(sign);

    assertStatus(204, browser.post(form, "a b+é.bin", SMALL));
    assertStatus(400, browser.post(form, "too large", Arrays.copyOf(SMALL, SMALL.length + 1)));

    assertThat(bucket.keys()).containsExactly("dir/a b+é.bin");
    bucket.assertHolds("dir/a b+é.bin", SMALL);
    assertThat(metadataOf("dir/a b+é.bin")).isEqualTo(Map.of("origin", "a form"));
  }

  @Test
  void javascriptPresignsAnUploadWithMetadata() {
    JsonNode urls = Script.javascript(session).call("presign", bucket.name(), KEY);

    assertStatus(200, browser.put(urls.get("put").asString(), SMALL));

    assertGives(SMALL, browser.get(urls.get("get").asString()));
    assertThat(metadataOf(KEY)).isEqualTo(Map.of("origin", "a browser"));
  }

  @Test
  void mcPipesSharesAndRemovesAFullBucket() throws IOException {
    Mc mc = new Mc(session);

    mc.pipe(file("source", LARGE), bucket.name(), KEY);
    JsonNode shared =
        mc.run("share", "download", "--json", "gate/" + bucket.name() + "/" + KEY).json();
    assertGives(LARGE, browser.get(shared.get("share").asString()));

    mc.run("rb", "--force", "gate/" + bucket.name());
    assertRefused(404, "NoSuchBucket", bucket::keys);
  }

  @Test
  void s3cmdSignsAUrl() {
    bucket.put(KEY, SMALL);

    String url = new S3cmd(session).run("signurl", url(KEY), "+3600").out().strip();

    assertThat(url).contains("AWSAccessKeyId=");
    assertGives(SMALL, browser.get(url));
  }

  /** When one version is refused, s3cmd tries the other without a word. */
  @ParameterizedTest
  @CsvSource({"--no-progress, v4, v2", "--signature-v2, v2, v4"})
  void s3cmdCopiesAndDescribesWithOneSignatureVersion(String option, String used, String unused) {
    bucket.put(KEY, SMALL);
    S3cmd s3cmd = new S3cmd(session, option, "--debug");

    Command copy = s3cmd.run("cp", url(KEY), url("copy"));
    Command object = s3cmd.run("info", url("copy"));
    Command whole = s3cmd.run("info", url(""));

    bucket.assertHolds("copy", SMALL);
    assertThat(object.out())
        .containsPattern("File size: +" + SMALL.length)
        .contains("FULL_CONTROL");
    assertThat(whole.out())
        .containsPattern("Location: +us-east-1")
        .containsPattern("Policy: +none");
    for (Command command : List.of(copy, object, whole)) {
      assertThat(command.err())
          .contains("Using signature " + used)
          .doesNotContain("Using signature " + unused);
    }
  }

  @Test
  void pyarrowWritesParquetAndReadsOneColumnOfOneRowGroupByRange() throws IOException {
    Script pyarrow = Script.pyarrow(session);
    Path local = temporary.resolve("local.parquet");

    pyarrow.call("write_parquet", bucket.name(), KEY, local.toString());
    JsonNode read = pyarrow.call("read_ids", bucket.name(), KEY, "5");

    bucket.assertHolds(KEY, Files.readAllBytes(local));
    assertCameInSeveralParts(bucket.name(), KEY);
    assertThat(read.get("ids").valueStream().map(JsonNode::asInt).toList())
        .isEqualTo(IntStream.range(5000, 6000).boxed().toList());
    assertThat(read.get("fetched_bytes").asLong()).isBetween(1L, Files.size(local) / 20);
  }

  private static void assertGives(byte[] content, HttpResponse<byte[]> response) {
    assertStatus(200, response);
    assertThat(Arrays.mismatch(response.body(), content)).as("first wrong byte").isEqualTo(-1);
  }

  private static void assertStatus(int status, HttpResponse<byte[]> response) {
    assertThat(response.statusCode())
        .as(() -> new String(response.body(), UTF_8))
        .isEqualTo(status);
  }
}
