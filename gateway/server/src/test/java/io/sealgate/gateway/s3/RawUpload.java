package io.sealgate.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient.Response;
import java.io.IOException;

/** The requests of one upload in parts. The target is a path with the upload's id as its query. */
record RawUpload(ServerFixture server, String target) {
  static final int SMALLEST_PART_BYTES = 5 << 20;

  /** Takes further headers as a name, a value, a name and so on. */
  static RawUpload begin(ServerFixture server, String path, String... headers) throws IOException {
    RawRequest start = new RawRequest("POST " + path + "?uploads");
    for (int i = 0; i < headers.length; i += 2) {
      start.header(headers[i], headers[i + 1]);
    }
    Response started = server.send(start);
    assertThat(started.outcome()).isEqualTo("200");
    return new RawUpload(server, path + "?uploadId=" + started.element("UploadId"));
  }

  RawRequest part(int number) {
    return new RawRequest("PUT " + target + "&partNumber=" + number);
  }

  /** Stores a part, and returns its entry for the completion. */
  String put(int number, byte[] content) throws IOException {
    Response stored = server.send(part(number).body(content));
    assertThat(stored.outcome()).isEqualTo("200");
    return entry(number, stored.headers().get("etag"));
  }

  RawRequest completion(String entries) {
    return new RawRequest("POST " + target)
        .body("<CompleteMultipartUpload>" + entries + "</CompleteMultipartUpload>");
  }

  static String entry(int number, String etag) {
    return "<Part><PartNumber>" + number + "</PartNumber><ETag>" + etag + "</ETag></Part>";
  }
}
