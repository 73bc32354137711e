package io.sealgate.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Access;
import io.sealgate.gateway.http.RawClient;
import io.sealgate.gateway.s3.RawRequest.Wire;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a user's requests, those under way too, when their rights change. */
class CutOffTest extends ServerFixture {
  /** More than the sockets between the server and a client that does not read can hold. */
  private static final int LARGE_BYTES = 32 << 20;

  @BeforeEach
  void letTheGuestWrite() throws IOException {
    put("/bucket/k", "old");
    store.grant("bucket", "guest", Access.WRITE_ACCESS);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 200_000})
  void anUploadThatEndsAfterARevokeIsNotKept(int bytes) throws IOException {
    Wire upload = waitingUpload(bytes);
    try (RawClient client = connect()) {
      assertThat(client.send(upload.head()).readHead().status()).isEqualTo(100);

      lowerTo(Access.READ_ACCESS);

      assertThat(client.send(upload.body()).read().outcome()).isEqualTo("403 AccessDenied");
    }
    assertThat(send(request("GET /bucket/k").by("guest")).text()).isEqualTo("old");
  }

  @Test
  void anUploadOutlastsItsCredentialIfTheUserKeepsTheRight() throws IOException {
    Wire upload = waitingUpload(3);
    try (RawClient client = connect()) {
      assertThat(client.send(upload.head()).readHead().status()).isEqualTo(100);

      lowerTo(Access.WRITE_ACCESS);

      assertThat(client.send(upload.body()).read().outcome()).isEqualTo("200");
    }
    assertThat(store.credentials.dropAll(Duration.ofMinutes(1)))
        .as("no change is left open")
        .isTrue();
  }

  @Test
  void aDownloadStopsShortOnlyForAUserWhoWasCutOff() throws IOException {
    send(request("PUT /bucket/large").body(random(LARGE_BYTES)));
    try (RawClient guest = connect();
        RawClient admin = connect()) {
      assertThat(
              guest
                  .send(request("GET /bucket/large").by("guest").sign().head())
                  .readHead()
                  .status())
          .isEqualTo(200);
      assertThat(admin.send(request("GET /bucket/large").sign().head()).readHead().status())
          .isEqualTo(200);

      lowerTo(Access.NO_ACCESS);

      assertThat(guest.input().readNBytes(LARGE_BYTES).length).isLessThan(LARGE_BYTES);
      assertThat(admin.input().readNBytes(LARGE_BYTES).length).isEqualTo(LARGE_BYTES);
    }
  }

  @Test
  void aGatewayThatWasNotToldStopsWhenTheLeaseEnds() throws IOException {
    Wire presigned = request("GET /bucket/k").by("guest").presignedFor(Duration.ofHours(1)).sign();
    assertThat(send(presigned).text()).isEqualTo("old");

    store.removeUser("guest");
    store.nanos.addAndGet(MemoryCatalog.LEASE.toNanos());

    assertThat(send(presigned).outcome()).isEqualTo("403 InvalidAccessKeyId");
  }

  @Test
  void theShortcutForSmallUploadsChecksTheRightToo() throws IOException {
    store.recent = store.lookup("bucket", "").getVolume();
    assertThat(send(request("PUT /bucket/new").body("new").by("guest")).outcome()).isEqualTo("200");

    lowerTo(Access.READ_ACCESS);

    assertThat(send(request("PUT /bucket/k").body("new").by("guest")).outcome())
        .isEqualTo("403 AccessDenied");
  }

  @Test
  void aCopyNeedsToReadItsSource() throws IOException {
    store.createVolume("own", "guest");
    RawRequest copy = request("PUT /own/k").header("x-amz-copy-source", "bucket/k").by("guest");

    lowerTo(Access.READ_ACCESS);
    assertThat(send(copy).outcome()).isEqualTo("200");
    lowerTo(Access.NO_ACCESS);
    assertThat(send(copy).outcome()).isEqualTo("403 AccessDenied");
  }

  @Test
  void aGrantedBucketIsListedButNotANewOneOfTheSameName() throws Exception {
    assertThat(send(request("GET /").by("guest")).element("Name")).isEqualTo("bucket");
    assertThat(send(request("PUT /bucket").by("guest")).outcome())
        .isEqualTo("409 BucketAlreadyOwnedByYou");

    send("DELETE /bucket/k");
    assertThat(send("DELETE /bucket").outcome()).isEqualTo("204");
    assertThat(send("PUT /bucket").outcome()).isEqualTo("200");

    assertThat(send(request("GET /").by("guest")).element("Name")).isEmpty();
    assertThat(send(request("GET /bucket").by("guest")).outcome()).isEqualTo("403 AccessDenied");
  }

  @Test
  void aWrongSignatureIsNoUseOfTheKey() throws IOException {
    send(request("GET /bucket/k").by("guest", "wrong"));
    assertThat(store.credentials.takeUsedKeyIds()).doesNotContain("guest");

    send(request("GET /bucket/k").by("guest"));
    assertThat(store.credentials.takeUsedKeyIds()).contains("guest");
  }

  private static Wire waitingUpload(int bytes) throws IOException {
    return request("PUT /bucket/k")
        .header("Expect", "100-continue")
        .body(random(bytes))
        .by("guest")
        .sign();
  }

  private void lowerTo(Access access) {
    store.grant("bucket", "guest", access);
    assertThat(store.credentials.dropAll(Duration.ofMinutes(1))).isTrue();
  }
}
