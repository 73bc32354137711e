package io.sealgate.backends;

import static io.sealgate.backends.BlobStoreContract.ID;
import static io.sealgate.backends.BlobStoreContract.bytes;
import static io.sealgate.backends.BlobStoreContract.put;
import static io.sealgate.backends.BlobStoreContract.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.backends.ScriptedServer.Request;
import io.sealgate.engine.FullException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobStore;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The S3 backend against servers that are broken, slow or hostile. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class S3FaultsTest {
  private static final Duration SHORT_STALL = Duration.ofMillis(500);
  private static final Duration FOREVER = Duration.ofHours(1);
  private static final long ENDLESS_BYTES = 1L << 50;
  private static final byte[] BLOB = bytes(100_000);

  private ScriptedServer server;
  private BlobStore store;

  @AfterEach
  void stop() throws IOException {
    store.close();
    server.close();
  }

  @Test
  void brokenDownloadResumesWhereItEnded() throws IOException {
    serve(FOREVER, request -> sendRange(request, 40_000));
    assertThat(read(store, ID, 0, BLOB.length)).isEqualTo(BLOB);
    assertThat(server.heads).hasSize(3);
    assertThat(server.heads.getLast()).contains("bytes=80000-99999");
  }

  @Test
  void downloadThatKeepsBreakingIsUnavailable() throws IOException {
    serve(FOREVER, request -> sendRange(request, 1));
    assertUnavailable(() -> read(store, ID, 0, BLOB.length));
    assertThat(server.heads).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(ints = {403, 503, 507})
  void onlyInsufficientStorageMeansFull(int status) throws IOException {
    serve(
        FOREVER,
        request -> {
          request.in().skipNBytes(request.numberAfter("Content-Length: "));
          request.reply(status, 0);
        });
    assertThatThrownBy(() -> BlobStoreContract.put(store, ID, BLOB))
        .isExactlyInstanceOf(status == 507 ? FullException.class : UnavailableException.class);
  }

  @Test
  void finishedReadsShareOneConnection() throws IOException {
    serve(FOREVER, request -> sendRange(request, BLOB.length));
    for (int round = 0; round < 3; round++) {
      assertThat(read(store, ID, 0, BLOB.length)).isEqualTo(BLOB);
    }
    assertThat(server.connections).hasSize(1);
  }

  @Test
  void slowClientIsNotTakenForAStalledServer() throws Exception {
    serve(Duration.ofSeconds(2), request -> sendRange(request, BLOB.length));
    byte[] found = new byte[BLOB.length];
    try (BlobReader reader = store.open(ID, 0, BLOB.length)) {
      reader.readFully(found, 0, 10);
      Thread.sleep(Duration.ofSeconds(3));
      reader.readFully(found, 10, BLOB.length - 10);
    }
    assertThat(found).isEqualTo(BLOB);
    assertThat(server.heads).hasSize(1);
  }

  @Test
  void failedUploadIsSentAgainWholeAndPlain() throws IOException {
    List<byte[]> bodies = new CopyOnWriteArrayList<>();
    serve(
        FOREVER,
        request -> {
          bodies.add(request.in().readNBytes((int) request.numberAfter("Content-Length: ")));
          request.reply(request.number() == 1 ? 500 : 200, 0);
        });
    put(store, ID, BLOB);
    assertThat(bodies).containsExactly(BLOB, BLOB);
    assertThat(server.heads.getLast())
        .startsWith("PUT /bucket/" + ID.path() + " ")
        .doesNotContainIgnoringCase("aws-chunked", "checksum", "trailer", "Expect:");
  }

  @Test
  void uploadThatIsDeniedIsTriedThreeTimes() throws IOException {
    String denied = "<Error><Code>AccessDenied</Code></Error>";
    serve(
        FOREVER,
        request -> {
          request.in().skipNBytes(request.numberAfter("Content-Length: "));
          if (request.number() == 3) {
            request.reply(200, 0);
          } else {
            request.reply(403, denied.length());
            request.send(denied);
          }
        });

    put(store, ID, BLOB);
    assertUnavailable(() -> put(store, ID, BLOB)).hasMessageContaining("403 AccessDenied");
    assertThat(server.heads).hasSize(6);
  }

  @Test
  void silentServerIsUnavailable() throws IOException {
    serve(SHORT_STALL, request -> Thread.sleep(FOREVER));
    assertUnavailable(() -> read(store, ID, 0, 1)).hasMessageContaining("stalled");
    assertUnavailable(() -> put(store, ID, bytes(8 << 20))).hasMessageContaining("stalled");
    assertUnavailable(() -> store.delete(ID)).hasMessageContaining("stalled");
    assertUnavailable(store::readMarker).hasMessageContaining("stalled");
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 500})
  void tricklingServerIsUnavailable(int status) throws IOException {
    serve(
        SHORT_STALL,
        request -> {
          request.reply(status, BLOB.length);
          for (byte next : BLOB) {
            request.out().write(next);
            Thread.sleep(Duration.ofMillis(50));
          }
        });
    assertUnavailable(() -> read(store, ID, 0, BLOB.length)).hasMessageContaining("stalled");
  }

  @Test
  void endlessContentIsNotDrained() throws IOException {
    serve(FOREVER, request -> sendEndless(request, 200));
    assertThat(read(store, ID, 0, 2)).containsExactly('x', 'x');
    assertThat(store.readMarker()).contains("x".repeat(256));
  }

  @Test
  void endlessErrorIsNotRead() throws IOException {
    serve(FOREVER, request -> sendEndless(request, 403));
    assertUnavailable(() -> read(store, ID, 0, 1)).hasMessageContaining("403");
    assertUnavailable(() -> store.delete(ID)).hasMessageContaining("403");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "A: b\r\n"})
  void endlessHeadersAreNotRead(String unit) throws IOException {
    serve(
        FOREVER,
        request -> {
          request.send("HTTP/1.1 200 OK\r\n");
          for (int i = 0; i < 1000; i++) {
            request.send(unit.repeat(1000));
          }
          Thread.sleep(FOREVER);
        });
    assertUnavailable(() -> read(store, ID, 0, 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"X-Range: ignored", "Content-Range: bytes 0-9/100", "Content-Range: bytes 5"})
  void otherRangeThanAskedForIsUnavailable(String header) throws IOException {
    serve(
        FOREVER,
        request -> {
          request.reply(200, 100, header);
          request.out().write(BLOB, 0, 100);
        });
    assertUnavailable(() -> read(store, ID, 5, 10));
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 404, 429, 500, 503, 507})
  void onlyNoSuchKeyMeansMissing(int status) throws IOException {
    serve(FOREVER, request -> request.reply(status, 0, "Location: /elsewhere"));
    assertUnavailable(() -> read(store, ID, 0, 1)).hasMessageContaining("answered " + status);
    assertThat(server.heads).noneMatch(head -> head.contains("elsewhere"));
  }

  @Test
  void serversTextCannotForgeALogLine() throws IOException {
    String error = "<Error><Code>A&#10;B&#155;" + "C".repeat(5000) + "</Code></Error>";
    serve(
        FOREVER,
        request -> {
          request.reply(403, error.length());
          request.send(error);
        });
    assertUnavailable(() -> read(store, ID, 0, 1))
        .hasNoCause()
        .hasMessageMatching("[ -~]{1,200}403 A\\?B\\?C{1,300}");
  }

  private void serve(Duration stall, ScriptedServer.Script script) throws IOException {
    server = new ScriptedServer(script);
    Map<String, String> keys =
        Map.of("SEALGATE_BACKEND_ACCESS_KEY", "a", "SEALGATE_BACKEND_SECRET_KEY", "s");
    store = new S3Store(S3Location.parse(URI.create(server.url()), keys::get), stall);
  }

  /** Promises the rest of the blob, and hangs up if that is more than {@code mostBytes}. */
  private static void sendRange(Request request, int mostBytes) throws IOException {
    int first = (int) request.numberAfter("bytes=");
    int rest = BLOB.length - first;
    request.reply(206, rest, "Content-Range: bytes " + first + "-99999/100000");
    request.out().write(BLOB, first, Math.min(rest, mostBytes));
    if (rest > mostBytes) {
      request.out().close();
    }
  }

  /** Whoever reads on to the promised end waits for ever. */
  private static void sendEndless(Request request, int status)
      throws IOException, InterruptedException {
    request.reply(status, ENDLESS_BYTES);
    request.send("x".repeat(1 << 20));
    Thread.sleep(FOREVER);
  }

  private static AbstractThrowableAssert<?, ?> assertUnavailable(ThrowingCallable call) {
    return assertThatThrownBy(call).isInstanceOf(UnavailableException.class);
  }
}
