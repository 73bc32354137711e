package io.sealgate.gateway.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.ssl.SslContextBuilder;
import io.sealgate.gateway.http.RawClient.Response;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
@ParameterizedClass(name = "TLS {0}")
@ValueSource(booleans = {false, true})
class HttpServerTest {
  private static final int MEBIBYTE = 1 << 20;
  private static final int LARGE_MEBIBYTES = 128;
  private static final Duration BRIEF = Duration.ofMillis(400);
  private static final Duration AT_STOP = Duration.ofSeconds(5);
  private static final Duration LONG = Duration.ofMinutes(1);
  private static final HttpServer.Memory ROOMY =
      new HttpServer.Memory(32 * MEBIBYTE, 32 * MEBIBYTE, 48 * MEBIBYTE, LONG);
  private static final HttpServer.Limits USUAL =
      new HttpServer.Limits(256, 256, ROOMY, LONG, AT_STOP);
  private static final String GET = "GET / HTTP/1.1\r\nHost: h\r\n\r\n";

  private interface Script {
    Reply answer(Exchange exchange) throws Exception;
  }

  @Parameter boolean tls;
  @TempDir Path folder;

  private final CountDownLatch entered = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);
  private final CompletableFuture<Exception> failure = new CompletableFuture<>();
  private TestCertificate certificate;
  private HttpServer server;

  @AfterEach
  void stop() {
    released.countDown();
    server.close();
  }

  @Test
  void answersPipelinedRequestsInOrder() throws Exception {
    start(exchange -> text(exchange.target() + new String(exchange.body().readAllBytes(), UTF_8)));
    try (RawClient client = connect()) {
      StringBuilder requests = new StringBuilder();
      for (int i = 0; i < 100; i++) {
        requests.append("PUT /" + i + " HTTP/1.1\r\nContent-Length: 2\r\n\r\nab");
      }
      client.send(requests.toString());
      for (int i = 0; i < 100; i++) {
        assertThat(client.read().text()).isEqualTo("/" + i + "ab");
      }
    }
  }

  @Test
  void answersAPrefixOfTooDeepAPipelineAndCloses() throws Exception {
    start(exchange -> {
      hold();
      return text("served");
    });
    try (RawClient client = connect()) {
      client.send(("GET / HTTP/1.1\r\n" + "a:\r\n".repeat(200) + "\r\n").repeat(50));
      entered.await();
      released.countDown();
      String replies = new String(client.input().readAllBytes(), UTF_8);
      assertThat(replies).endsWith("served");
      assertThat(replies.split("served", -1)).hasSizeBetween(3, 49);
    }
  }

  @Test
  void readsAChunkedBodyThatArrivesByteByByte() throws Exception {
    start(HttpServerTest::echo);
    try (RawClient client = connect()) {
      String request =
          "PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n";
      for (byte b : request.getBytes(ISO_8859_1)) {
        client.send(new byte[] {b});
      }
      assertThat(client.read().text()).isEqualTo("abc");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "content"})
  void continuesOnlyWhenTheBodyIsAskedFor(String body) throws Exception {
    start(exchange -> exchange.target().equals("/wanted") ? echo(exchange) : text("refused"));
    String rest =
        " HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: " + body.length() + "\r\n\r\n";
    try (RawClient client = connect()) {
      assertThat(client.send("PUT /wanted" + rest).readHead().status()).isEqualTo(100);
      assertThat(client.send(body).read().text()).isEqualTo(body);

      Response refusal = client.send("PUT /other" + rest).read();
      assertThat(refusal.text()).isEqualTo("refused");
      assertThat(refusal.headers()).containsEntry("connection", "close");
      assertThat(client.isEnded()).isTrue();
    }
  }

  @Test
  void anEarlyRefusalReachesAClientThatSendsItsWholeBodyFirst() throws Exception {
    start(exchange -> text("refused"));
    try (RawClient client = connect()) {
      client.send(put(32 * MEBIBYTE)).send(new byte[32 * MEBIBYTE]);
      assertThat(client.read().text()).isEqualTo("refused");
    }
  }

  @Test
  void refusesWhatIsNotSoundHttp() throws Exception {
    start(HttpServerTest::echo);
    Map<String, Fault> cases =
        Map.of(
            "GET / HTTP/1.1\r\n" + "a:\r\n".repeat(300) + "\r\n",
            Fault.HEAD_TOO_LARGE,
            "nonsense\r\n\r\n",
            Fault.MALFORMED,
            "PUT / HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
            Fault.MALFORMED,
            "PUT / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab",
            Fault.MALFORMED,
            "PUT / HTTP/1.1\r\nTransfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n",
            Fault.MALFORMED,
            "PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\nzz\r\n",
            Fault.MALFORMED,
            "GET /" + "a".repeat(20_000) + " HTTP/1.1\r\n\r\n",
            Fault.HEAD_TOO_LARGE,
            "GET / HTTP/1.1\r\nA: " + "a".repeat(40_000) + "\r\n\r\n",
            Fault.HEAD_TOO_LARGE);
    for (Map.Entry<String, Fault> entry : cases.entrySet()) {
      try (RawClient client = connect()) {
        assertThat(client.send(entry.getKey()).read().text()).isEqualTo(entry.getValue().name());
        assertThat(client.isEnded()).isTrue();
      }
    }
  }

  @Test
  void aBodyThatEndsEarlyFails() throws Exception {
    start(HttpServerTest::echo);
    try (RawClient client = connect()) {
      client.send(put(10) + "abc").endOutput();
      assertThat(failure.get()).isInstanceOf(FaultException.class).hasMessage("INCOMPLETE_BODY");
    }
  }

  @Test
  void aFailureBeforeAnyByteLeavesRoomForAnotherReply() throws Exception {
    start(exchange -> failingAfter(1000, 2000));
    try (RawClient client = connect()) {
      assertThat(client.send(GET).read().text()).isEqualTo("failed");
      assertThat(client.send(GET).read().text()).isEqualTo("failed");
    }
  }

  @Test
  void aLaterFailureSendsThePrefixAndCloses() throws Exception {
    start(exchange -> failingAfter(700_000, MEBIBYTE));
    try (RawClient client = connect()) {
      assertThat(client.send(GET).read().body()).hasSize(700_000);
    }
  }

  @Test
  void aFailureAfterTheLastByteStillLeavesTheBodyShort() throws Exception {
    start(exchange -> failingAfter(MEBIBYTE, MEBIBYTE));
    try (RawClient client = connect()) {
      assertThat(client.send(GET).read().body()).hasSizeLessThan(MEBIBYTE);
    }
  }

  @Test
  void aStalledReaderHoldsBackTheHandler() throws Exception {
    AtomicInteger produced = new AtomicInteger();
    start(exchange -> large(produced));
    try (RawClient client = connect()) {
      client.send(GET).readHead();
      assertThat(settled(produced)).isLessThan(LARGE_MEBIBYTES / 4);
      client.input().skipNBytes((long) LARGE_MEBIBYTES * MEBIBYTE);
      assertThat(produced).hasValue(LARGE_MEBIBYTES);
    }
  }

  @Test
  void aStalledHandlerHoldsBackTheSender() throws Exception {
    start(exchange -> {
      hold();
      return text("" + exchange.body().transferTo(OutputStream.nullOutputStream()));
    });
    AtomicInteger sent = new AtomicInteger();
    try (RawClient client = connect();
        ExecutorService sender = Executors.newSingleThreadExecutor()) {
      client.send(put(LARGE_MEBIBYTES * MEBIBYTE));
      Future<Response> response =
          sender.submit(() -> {
            for (; sent.get() < LARGE_MEBIBYTES; sent.incrementAndGet()) {
              client.send(new byte[MEBIBYTE]);
            }
            return client.read();
          });
      entered.await();
      int whileStalled = settled(sent);
      released.countDown();
      assertThat(whileStalled).isLessThan(LARGE_MEBIBYTES / 2);
      assertThat(response.get().text()).isEqualTo("" + LARGE_MEBIBYTES * MEBIBYTE);
    }
  }

  @Test
  void dropsAnIdleConnection() throws Exception {
    start(new HttpServer.Limits(4, 4, ROOMY, BRIEF, AT_STOP), HttpServerTest::echo);
    try (RawClient client = new RawClient(server.port(), null)) {
      assertThat(client.input().readAllBytes()).hasSizeLessThan(100);
    }
  }

  @Test
  void givesUpOnAStalledBody() throws Exception {
    start(new HttpServer.Limits(4, 4, ROOMY, BRIEF.multipliedBy(5), AT_STOP), HttpServerTest::echo);
    try (RawClient client = connect()) {
      assertThat(client.send(put(10) + "abc").read().text()).isEqualTo("TIMED_OUT");
    }
  }

  @Test
  void givesUpOnAStalledReader() throws Exception {
    start(
        new HttpServer.Limits(4, 4, ROOMY, BRIEF.multipliedBy(5), AT_STOP),
        exchange -> large(new AtomicInteger()));
    try (RawClient client = connect()) {
      client.send(GET);
      assertThat(failure.get()).isInstanceOf(FaultException.class).hasMessage("DISCONNECTED");
    }
  }

  @Test
  void refusesAtOncePastItsLimitOfRequests() throws Exception {
    start(
        new HttpServer.Limits(1, 4, ROOMY, Duration.ofMinutes(1), AT_STOP),
        exchange -> {
          hold();
          return text("served");
        });
    try (RawClient first = connect();
        RawClient second = connect()) {
      first.send(GET);
      entered.await();
      assertThat(second.send(GET).read().text()).isEqualTo("OVERLOADED");
      released.countDown();
      assertThat(first.read().text()).isEqualTo("served");
    }
  }

  @Test
  void tellsAConnectionPastItsLimitSo() throws Exception {
    start(new HttpServer.Limits(4, 1, ROOMY, LONG, AT_STOP), exchange -> text("served"));
    try (RawClient first = connect()) {
      first.send(GET).read();
      try (RawClient second = connect()) {
        assertThat(second.send(GET).read().text()).isEqualTo("TOO_MANY_CONNECTIONS");
        assertThat(second.isEnded()).isTrue();
      }
      assertThat(first.send(GET).read().text()).isEqualTo("served");
    }
  }

  @Test
  void refusesARequestThatGetsNoTurn() throws Exception {
    startWithOneTurn(
        BRIEF,
        exchange -> {
          hold();
          return text("served");
        });
    try (RawClient first = connect();
        RawClient second = connect()) {
      first.send(GET);
      entered.await();
      assertThat(second.send(GET).read().text()).isEqualTo("OVERLOADED");
      released.countDown();
      assertThat(first.read().text()).isEqualTo("served");
    }
  }

  @Test
  void stalledClientsLeaveTheTurnToOthersAndAllIsGivenBack() throws Exception {
    startWithOneTurn(
        LONG,
        exchange ->
            switch (exchange.target()) {
              case "/large" -> large(new AtomicInteger());
              case "/medium" -> Reply.of(HttpResponseStatus.OK, "text/plain", new byte[100_000]);
              default -> echo(exchange);
            });
    try (RawClient reader = connect();
        RawClient writer = connect();
        RawClient fast = connect()) {
      reader.send("GET /large HTTP/1.1\r\n\r\n").readHead();
      writer.send(awaitingPut(10)).readHead();

      assertThat(fast.send("GET /medium HTTP/1.1\r\n\r\n").read().body()).hasSize(100_000);
      assertThat(server.usedWindowBytes()).isLessThanOrEqualTo(256 << 10);
    }
    while (server.usedWindowBytes() + server.heldBytes() + server.usedWorkingBytes() != 0) {
      Thread.sleep(5);
    }
  }

  @Test
  void aSilentUploadMakesWayWhenNoMoreCanBeHeld() throws Exception {
    startWithOneTurn(BRIEF.multipliedBy(5), HttpServerTest::echo);
    try (RawClient silent = connect();
        RawClient later = connect()) {
      assertThat(silent.send(awaitingPut(MEBIBYTE)).readHead().status()).isEqualTo(100);
      assertThat(later.send(awaitingPut(MEBIBYTE)).readHead().status()).isEqualTo(100);

      assertThat(silent.read().text()).isEqualTo("OVERLOADED");
      assertThat(later.send(new byte[MEBIBYTE]).read().body()).hasSize(MEBIBYTE);
    }
  }

  @Test
  void anUploadIsRefusedBeforeItsBodyIfNoneCanMakeWay() throws Exception {

    start(
        new HttpServer.Limits(
            4,
            4,
            new HttpServer.Memory(32 * MEBIBYTE, Exchange.LONG_BODY_BYTES, MEBIBYTE, BRIEF),
            LONG,
            AT_STOP),
        exchange -> {
          exchange.body();

          hold();
          return text("served");
        });
    try (RawClient busy = connect();
        RawClient later = connect()) {
      busy.send(put(MEBIBYTE));
      entered.await();

      assertThat(later.send(awaitingPut(MEBIBYTE)).read().text()).isEqualTo("OVERLOADED");
      released.countDown();
      assertThat(busy.read().text()).isEqualTo("served");
    }
  }

  @Test
  void wipesAReplyOfPlaintextOnceItIsSent() throws Exception {
    byte[] content = "secret".getBytes(UTF_8);
    start(exchange -> Reply.ofPlaintext("text/plain", content));
    try (RawClient client = connect()) {
      assertThat(client.send(GET).read().text()).isEqualTo("secret");
    }
    while (server.usedWorkingBytes() != 0) {
      Thread.sleep(5);
    }
    assertThat(content).containsOnly(0);
  }

  @Test
  void closingLetsARunningRequestFinish() throws Exception {
    start(exchange -> {
      if (exchange.method().equals(HttpMethod.PUT)) {
        hold();
      }
      return text("served");
    });
    CompletableFuture<Void> closing;
    try (RawClient running = connect();
        RawClient idle = connect()) {
      idle.send(GET).read();
      running.send(put(0));
      entered.await();
      closing = CompletableFuture.runAsync(server::close);
      assertThat(idle.isEnded()).isTrue();
      released.countDown();
      assertThat(running.read().text()).isEqualTo("served");
    }
    closing.get();
  }

  @Test
  void namesAPortThatIsTaken() throws Exception {
    start(HttpServerTest::echo);
    InetSocketAddress taken =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port());
    assertThatThrownBy(() -> new HttpServer(taken, null, USUAL, handler(HttpServerTest::echo)))
        .hasMessage("cannot listen on port %d of localhost: Address already in use", server.port());
  }

  /** And with room to hold one long body, and for no window. */
  private void startWithOneTurn(Duration patience, Script script) throws Exception {
    start(
        new HttpServer.Limits(
            4,
            4,
            new HttpServer.Memory(RequestMemory.TURN_BYTES, Exchange.LONG_BODY_BYTES, 0, patience),
            LONG,
            AT_STOP),
        script);
  }

  private static String awaitingPut(int lengthBytes) {
    return "PUT / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: " + lengthBytes + "\r\n\r\n";
  }

  private void start(Script script) throws Exception {
    start(USUAL, script);
  }

  private void start(HttpServer.Limits limits, Script script) throws Exception {
    certificate = tls ? TestCertificate.create(folder, "EC") : null;
    server =
        new HttpServer(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            tls
                ? SslContextBuilder.forServer(
                        certificate.certificate().toFile(), certificate.key().toFile())
                    .build()
                : null,
            limits,
            handler(script));
  }

  private HttpHandler handler(Script script) {
    return new HttpHandler() {
      @Override
      public void handle(Exchange exchange) {
        try {
          exchange.send(script.answer(exchange));
        } catch (Exception e) {
          failure.complete(e);
          try {
            if (!exchange.hasReplied()) {
              exchange.send(text(e.getMessage()));
            }
          } catch (IOException unsent) {
            throw new UncheckedIOException(unsent);
          }
        }
      }

      @Override
      public Reply refusal(Fault fault) {
        return text(fault.name());
      }
    };
  }

  private RawClient connect() throws IOException {
    return new RawClient(server.port(), certificate);
  }

  private void hold() throws InterruptedException {
    entered.countDown();
    released.await();
  }

  /** The count, once it has stopped rising. */
  private static int settled(AtomicInteger count) throws InterruptedException {
    int seen = -1;
    while (seen != count.get()) {
      seen = count.get();
      Thread.sleep(BRIEF);
    }
    return seen;
  }

  private static String put(int lengthBytes) {
    return "PUT / HTTP/1.1\r\nContent-Length: " + lengthBytes + "\r\n\r\n";
  }

  private static Reply echo(Exchange exchange) throws IOException {
    return Reply.of(HttpResponseStatus.OK, "text/plain", exchange.body().readAllBytes());
  }

  private static Reply text(String text) {
    return Reply.of(HttpResponseStatus.OK, "text/plain", text.getBytes(UTF_8));
  }

  private static Reply failingAfter(int writtenBytes, int lengthBytes) {
    return new Reply(
        HttpResponseStatus.OK,
        new DefaultHttpHeaders(),
        lengthBytes,
        sink -> {
          sink.write(new byte[writtenBytes]);
          throw new IOException("failed");
        });
  }

  private static Reply large(AtomicInteger produced) {
    return new Reply(
        HttpResponseStatus.OK,
        new DefaultHttpHeaders(),
        (long) LARGE_MEBIBYTES * MEBIBYTE,
        sink -> {
          byte[] piece = new byte[MEBIBYTE];
          for (; produced.get() < LARGE_MEBIBYTES; produced.incrementAndGet()) {
            sink.write(piece);
          }
        });
  }
}
