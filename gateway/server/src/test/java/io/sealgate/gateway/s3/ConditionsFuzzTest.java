package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.netty.handler.codec.http.HttpRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Volume;
import io.sealgate.gateway.http.HttpDates;
import io.sealgate.gateway.http.Peer;
import io.sealgate.gateway.s3.auth.Authenticated;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.UriCodec;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/** Dates, conditions and a copy's source are refused, or mean no more than their headers say. */
@Tag("full")
@Timeout(60)
class ConditionsFuzzTest {
  private static final String ETAG = "0a1b";
  private static final ObjectEntry OBJECT =
      ObjectEntry.newBuilder().setEtag(ETAG).setModifiedEpochSeconds(784_111_777).build();

  /** Has every object. */
  private static final MemoryCatalog CATALOG =
      new MemoryCatalog() {
        @Override
        public synchronized LookupResult lookup(String volume, String key) {
          return LookupResult.newBuilder()
              .setVolume(Volume.newBuilder().setName(volume))
              .setObject(OBJECT.toBuilder().setKey(key))
              .build();
        }
      };

  static Stream<byte[]> seeds() {
    String date = HttpDates.format(OBJECT.getModifiedEpochSeconds());
    return Stream.of(
        Heads.of("GET /b/k", "If-Match: \"x\", \"0a1b\"", "If-None-Match: W/\"0a1b\""),
        Heads.of("GET /b/k", "If-Modified-Since: " + date, "If-Range: Sun Nov  6 08:49:37 1994"),
        Heads.of("GET /b/k", "If-Unmodified-Since: Sunday, 06-Nov-94 08:49:36 GMT"),
        Heads.of("DELETE /b/k", "If-Match: " + Texts.quoted(ETAG)),
        Heads.of(
            "PUT /b/k",
            "If-None-Match: *",
            "x-amz-copy-source: /source/" + UriCodec.encodePath("a b/ü") + "?versionId=null",
            "x-amz-copy-source-if-match: 0a1b",
            "x-amz-copy-source-if-unmodified-since: " + date));
  }

  @MethodSource("seeds")
  @FuzzTest
  void judge(byte[] input) throws IOException {
    Optional<HttpRequest> head = Heads.decode(input);
    if (head.isEmpty()) {
      return;
    }
    head.get().headers().forEach(header -> checkDate(header.getValue()));
    try {
      S3Request request = Heads.parse(head.get());
      checkRead(request);
      checkWrite(request);
      if (request.header(CopySource.HEADER) != null) {
        checkCopySource(request);
      }
    } catch (S3Exception refused) {
      Heads.checkRefusal(refused);
    } catch (RefusedException failed) {
      assertThat(new String(input, ISO_8859_1)).containsIgnoringCase("x-amz-copy-source-if-");
    }
  }

  private static void checkDate(String text) {
    Instant date = HttpDates.parse(text);
    if (date != null) {
      assertThat(HttpDates.parse(HttpDates.format(date.getEpochSecond()))).isEqualTo(date);
    }
  }

  private static void checkRead(S3Request request) {
    ReadConditions conditions = ReadConditions.ofRead(request);
    if (conditions.match() != null) {
      assertThat(conditions.fail(OBJECT)).isNotEqualTo(lists(conditions.match(), ""));
    } else if (conditions.fail(OBJECT)) {
      assertThat(conditions.unmodifiedSince().getEpochSecond())
          .isLessThan(OBJECT.getModifiedEpochSeconds());
    }
    if (conditions.noneMatch() != null) {
      assertThat(conditions.notModified(OBJECT))
          .isEqualTo(lists(conditions.noneMatch(), "(W/ *)?"));
    } else if (conditions.notModified(OBJECT)) {
      assertThat(conditions.modifiedSince().getEpochSecond())
          .isGreaterThanOrEqualTo(OBJECT.getModifiedEpochSeconds());
    }
    String ifRange = request.header("if-range");
    if (ifRange != null && ReadConditions.allowsRange(ifRange, OBJECT)) {
      assertThat(ifRange).containsAnyOf(ETAG, "37");
    }
  }

  private static boolean lists(String etags, String weakMark) {
    String item = "\\*|" + weakMark + "(" + ETAG + "|\"" + ETAG + "\")";
    return Stream.of(etags.replace('\t', ' ').split(",", -1))
        .anyMatch(etag -> etag.trim().matches(item));
  }

  /** No condition of a change is ever dropped. */
  private static void checkWrite(S3Request request) throws S3Exception {
    Precondition precondition = WriteConditions.of(request);
    assertThat(precondition.hasEtag()).isEqualTo(request.headers().contains("if-match"));
    assertThat(precondition.getAbsent() || precondition.hasOtherThanEtag())
        .isEqualTo(request.headers().contains("if-none-match"));
    assertThat(request.headers().contains("if-unmodified-since")).isFalse();
  }

  private static void checkCopySource(S3Request request) throws IOException {
    Authenticated admin =
        new Authenticated("admin", CATALOG.credential("admin").orElseThrow(), "", null, null);
    try (Pass pass = new Pass(CATALOG, admin)) {
      Authoriser authoriser =
          new Authoriser(
              CATALOG,
              Operation.COPY_OBJECT,
              request,
              pass,
              admin,
              new Peer(InetAddress.getLoopbackAddress(), ""));
      CopySource source = CopySource.find(new Call(request, authoriser, null, null), CATALOG);
      String named = request.header(CopySource.HEADER).replaceFirst("\\?versionId=null\\z", "");
      assertThat(source.volume().getName() + "/" + source.object().getKey())
          .isEqualTo(Heads.unescaped(named).replaceFirst("^/", ""));
      assertThat(source.volume().getName()).matches("[a-z0-9.-]{3,63}");
    }
  }
}
