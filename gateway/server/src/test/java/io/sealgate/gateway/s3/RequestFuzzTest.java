package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.netty.handler.codec.http.HttpRequest;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.UriCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/** A request's head is refused, or addresses what the JDK's decoder says that it does. */
@Tag("full")
@Timeout(60)
class RequestFuzzTest {
  static Stream<byte[]> seeds() {
    String key = UriCodec.encodePath("a b/ü+%.txt");
    return Stream.of(
        Heads.of("GET /bucket/" + key + "?partNumber=2&versionId=null", "Host: localhost:9000"),
        Heads.of("GET /?list-type=2&max-keys=10&prefix=a+b%2F&delimiter", "Host: bucket.localhost"),
        Heads.of("POST /bucket?delete", "Host: 127.0.0.1", "Content-Type: application/xml"),
        Heads.of(
            "PUT /" + key + "?x-amz-meta-name=%C3%BC&x-amz-checksum-crc32=AAAAAA%3D%3D&uploadId=7",
            "Host: Bucket.localhost:9000",
            "x-amz-copy-source: other/key",
            "x-amz-acl: private"));
  }

  @MethodSource("seeds")
  @FuzzTest
  void parse(byte[] input) {
    Heads.decode(input).ifPresent(RequestFuzzTest::check);
  }

  private static void check(HttpRequest head) {
    try {
      S3Request request = Heads.parse(head);
      checkPath(request);
      checkQuery(request.query(), head.uri().substring(request.rawPath().length()));
      QueryHeaders.hoist(request);
      request.headers().forEach(header -> assertThat(header.getValue()).doesNotContain("\r", "\n"));
      UnsupportedRequests.refuseHeaders(request);
      assertThat(request.query().count("max-keys", 5, 1000)).isBetween(0, 1000);
      assertThat(Operation.of(request)).isNotNull();
    } catch (S3Exception refused) {
      Heads.checkRefusal(refused);
    }
  }

  private static void checkPath(S3Request request) {
    String path = request.path();
    assertThat(path).isEqualTo(Heads.unescaped(request.rawPath().replace("+", "%2B")));
    assertThat(Heads.unescaped(UriCodec.encodePath(path))).isEqualTo(path);
    assertThat(request.key().getBytes(UTF_8).length).isLessThanOrEqualTo(1024);

    String host = request.headers().get("host", "").toLowerCase(Locale.ROOT);
    Matcher hosted =
        Pattern.compile("(?s)(.+)\\.localhost").matcher(host.replaceFirst(":[^:]*\\z", ""));
    List<String> names =
        hosted.matches()
            ? List.of(hosted.group(1), path.substring(1))
            : List.of((path.indexOf('/', 1) < 0 ? path + "/" : path).substring(1).split("/", 2));
    assertThat(List.of(request.bucket(), request.key())).isEqualTo(names);
  }

  private static void checkQuery(Query query, String markAndQuery) {
    List<Query.Parameter> expected = new ArrayList<>();
    for (String pair : markAndQuery.replaceFirst("\\?", "").split("&", -1)) {
      if (!pair.trim().isEmpty()) {
        String[] sides = pair.trim().split("=", 2);
        String value = sides.length == 2 ? Heads.unescaped(sides[1]) : "";
        expected.add(new Query.Parameter(Heads.unescaped(sides[0]), value));
        assertThat(Heads.unescaped(UriCodec.encodeQuery(value))).isEqualTo(value);
      }
    }
    assertThat(query.parameters()).isEqualTo(expected);
    assertThat(expected.stream().map(Query.Parameter::name)).doesNotHaveDuplicates();
  }
}
