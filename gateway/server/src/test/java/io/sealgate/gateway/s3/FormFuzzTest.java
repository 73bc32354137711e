package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.sealgate.gateway.s3.form.Form;
import io.sealgate.gateway.s3.form.FormPolicy;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/** A form is refused, or its file is the very bytes before a boundary, however they arrive. */
@Tag("full")
@Timeout(60)
class FormFuzzTest {
  static List<byte[]> seeds() {
    return List.of(
        new RawForm("bucket", "${filename}").field("tagging", Documents.tags("a", "b")).body(),
        new RawForm("bucket", "k")
            .condition("['content-length-range', 1, 9]")
            .signedBy("admin")
            .body());
  }

  @MethodSource("seeds")
  @FuzzTest
  void read(byte[] input) throws IOException {
    HttpHeaders headers =
        new DefaultHttpHeaders()
            .set("content-type", "multipart/form-data; boundary=" + RawForm.BOUNDARY);
    S3Request post = S3Request.parse(HttpMethod.POST, "/bucket", headers, List.of());
    InputStream inPieces =
        new ByteArrayInputStream(input) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, 1 + input.length % 97));
          }
        };
    try (Form form = new Form(post, inPieces)) {
      Map<String, String> fields = form.readFields();
      form.asUpload(post)
          .headers()
          .forEach(header -> assertThat(header.getValue()).doesNotContain("\r", "\n"));
      String file =
          new String(
              form.file(FormPolicy.check(fields, "bucket", Instant.EPOCH)).readAllBytes(),
              ISO_8859_1);
      String delimiter = "\r\n--" + RawForm.BOUNDARY;
      assertThat(file).doesNotContain(delimiter);
      assertThat(new String(input, ISO_8859_1)).contains("\n" + file + delimiter);
    } catch (S3Exception refused) {
      Heads.checkRefusal(refused);
    }
  }
}
