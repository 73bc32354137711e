package io.sealgate.gateway.s3.payload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.sealgate.gateway.s3.MemoryCatalog;
import io.sealgate.gateway.s3.RawRequest;
import io.sealgate.gateway.s3.RawRequest.Form;
import io.sealgate.gateway.s3.RawRequest.Wire;
import io.sealgate.gateway.s3.auth.Authenticated;
import io.sealgate.gateway.s3.auth.Authenticator;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AwsChunkedStreamTest {
  private static final String CONTENT = "some\r\n0\r\n\r\ncontent";

  @ParameterizedTest
  @EnumSource(names = {"SIGNED_CHUNKS", "SIGNED_TRAILER", "UNSIGNED_TRAILER"})
  void decodesAtEveryFragmentSize(Form form) throws IOException {
    Wire wire = signed(form);
    for (int fragment = 1; fragment <= wire.body().length(); fragment++) {
      AwsChunkedStream stream = decoder(wire, fragment);
      assertThat(stream.readAllBytes()).asString(UTF_8).isEqualTo(CONTENT);
      assertThat(stream.trailer()).hasSize(form == Form.SIGNED_CHUNKS ? 0 : 1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SIGNED_CHUNKS", "SIGNED_TRAILER"})
  void noByteOfASignedBodyCanChangeOrBeCutOff(Form form) throws IOException {
    Wire wire = signed(form);
    String body = wire.body();
    for (int i = 0; i < body.stripTrailing().length(); i++) {
      String cut = body.substring(0, i);
      for (String damaged : List.of(cut, cut + '~' + body.substring(i + 1))) {
        assertThatThrownBy(() -> decoder(wire.withBody(old -> damaged), 7).readAllBytes())
            .as(damaged)
            .isInstanceOf(S3Exception.class);
      }
    }
  }

  @Property(seed = "11", tries = 100)
  void anyChunkingGivesTheSameContent(
      @ForAll @Size(max = 8) List<@Size(min = 1, max = 300) byte[]> chunks,
      @ForAll @IntRange(min = 1, max = 400) int fragment)
      throws IOException {
    StringBuilder content = new StringBuilder();
    StringBuilder framed = new StringBuilder();
    for (byte[] chunk : chunks) {
      String text = new String(chunk, ISO_8859_1);
      content.append(text);
      framed.append("%X\r\n%s\r\n".formatted(chunk.length, text));
    }
    Wire wire =
        signed(Form.UNSIGNED_TRAILER).withBody(old -> framed + "0\r\nName: value\n\r\n\r\n");
    AwsChunkedStream stream = decoder(wire, fragment);
    assertThat(stream.readAllBytes()).asString(ISO_8859_1).isEqualTo(content.toString());
    assertThat(stream.trailer()).isEqualTo(Map.of("name", "value"));
  }

  @Test
  void boundsEverythingThatItHolds() throws IOException {
    Wire wire = signed(Form.UNSIGNED_TRAILER);
    for (String body :
        List.of(
            "f".repeat(16) + "\r\n",
            "-1\r\n",
            "0".repeat(1000),
            "0\r\n" + "\r\n".repeat(1000),
            "0\r\na:1\r\na:2\r\n",
            "1\r\nab\r\n0\r\n")) {
      assertThatThrownBy(() -> decoder(wire.withBody(old -> body), 64).readAllBytes())
          .isInstanceOf(S3Exception.class);
    }
  }

  private static Wire signed(Form form) throws IOException {
    return new RawRequest("PUT /bucket/k").form(form).body(CONTENT).sign();
  }

  private static AwsChunkedStream decoder(Wire wire, int fragmentBytes) throws IOException {
    HttpHeaders headers = new DefaultHttpHeaders();
    wire.headers().forEach(headers::add);
    Authenticated signed =
        new Authenticator(new MemoryCatalog(), Clock.systemUTC())
            .authenticate(S3Request.parse(HttpMethod.PUT, wire.target(), headers, List.of()), true);
    InputStream fragments =
        new FilterInputStream(new ByteArrayInputStream(wire.body().getBytes(ISO_8859_1))) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            return super.read(bytes, offset, Math.min(length, fragmentBytes));
          }
        };
    return new AwsChunkedStream(
        fragments, PayloadForm.of(signed.payloadHash()), signed.chunkSignatures());
  }
}
