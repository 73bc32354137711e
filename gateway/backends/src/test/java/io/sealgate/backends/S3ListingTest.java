package io.sealgate.backends;

import static io.sealgate.backends.BlobStoreContract.ID;
import static io.sealgate.backends.BlobStoreContract.id;
import static io.sealgate.backends.BlobStoreContract.listed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import java.io.IOException;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Listings in several pages, from honest and hostile servers. */
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class S3ListingTest {
  private ScriptedServer server;
  private Backend store;

  @AfterEach
  void stop() throws IOException {
    store.close();
    server.close();
  }

  @Test
  void followsTokensPastAnEmptyPageAndSkipsOtherPrefixes() throws IOException {
    servePages(number ->
        switch (number) {
          case 1 -> page(true, "first", id(1), new BlobId(7, 7, 7));
          case 2 -> page(true, "second");
          default -> page(false, "", id(2));
        });

    assertThat(listed(store, ID.prefix())).containsExactly(id(1), id(2));
    assertThat(server.heads.getLast()).contains("continuation-token=second");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "same"})
  void missingOrRepeatedTokenIsUnavailable(String token) throws IOException {
    servePages(number -> page(true, token, id(number)));
    assertUnavailable("no headway");
  }

  @Test
  void pagesInACircleAreUnavailable() throws IOException {
    servePages(number -> page(true, "t" + number, id(number % 3)));
    assertUnavailable("repeats itself");
  }

  @Test
  void endlessEmptyPagesAreUnavailable() throws IOException {
    servePages(number -> page(true, "t" + number));
    assertUnavailable("no headway");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "<html>Welcome</html>", "<ListBucketResult><IsTruncated>false"})
  void answerThatIsNoListingIsNotAnEmptyOne(String answer) throws IOException {
    servePages(number -> answer);
    assertUnavailable("cannot list");
  }

  @Test
  void deeplyNestedAnswerIsUnavailable() throws IOException {
    servePages(number -> "<a>".repeat(500_000));
    assertUnavailable("cannot list");
  }

  @Test
  void endlessPageIsUnavailable() throws IOException {
    serve(request -> {
      request.reply(200, 1L << 50);
      request.send("<ListBucketResult><Name>");
      while (true) {
        request.send("x".repeat(1 << 16));
      }
    });
    assertUnavailable("cannot list");
  }

  private void assertUnavailable(String reason) {
    assertThatThrownBy(() -> listed(store, ID.prefix()))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining(reason);
  }

  private static String page(boolean truncated, String token, BlobId... ids) {
    StringBuilder keys = new StringBuilder();
    for (BlobId id : ids) {
      keys.append("<Contents><Key>").append(id.path()).append("</Key></Contents>");
    }
    return "<ListBucketResult><IsTruncated>%s</IsTruncated><NextContinuationToken>%s</NextContinuationToken>%s</ListBucketResult>"
        .formatted(truncated, token, keys);
  }

  private void servePages(IntFunction<String> pages) throws IOException {
    serve(request -> {
      String page = pages.apply(request.number());
      // In one piece, or each page would wait for a delayed acknowledgement.
      request.send("HTTP/1.1 200 OK\r\nContent-Length: " + page.length() + "\r\n\r\n" + page);
    });
  }

  private void serve(ScriptedServer.Script script) throws IOException {
    server = new ScriptedServer(script);
    store = Backends.open(server.url(), "access", "secret");
  }
}
