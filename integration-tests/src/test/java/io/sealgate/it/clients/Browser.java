package io.sealgate.it.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.SelfSigned;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Uses presigned URLs and forms, with no access key of its own. */
public final class Browser implements AutoCloseable {
  private static final String BOUNDARY = "----between-the-fields";

  private final HttpClient http;

  public Browser(SelfSigned trusted) throws GeneralSecurityException {
    http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(trusted.trustingContext())
            .build();
  }

  public HttpResponse<byte[]> get(String url) {
    return send(to(url));
  }

  public HttpResponse<byte[]> put(String url, byte[] content) {
    return send(to(url).PUT(BodyPublishers.ofByteArray(content)));
  }

  /** Submits a form that has a {@code url} and hidden {@code fields}, with one file. */
  public HttpResponse<byte[]> post(JsonNode form, String fileName, byte[] content) {
    String opening = "--" + BOUNDARY + "\r\nContent-Disposition: form-data; name=";
    StringBuilder before = new StringBuilder();
    for (Map.Entry<String, JsonNode> field : form.get("fields").properties()) {
      before.append(
          "%s\"%s\"\r\n\r\n%s\r\n".formatted(opening, field.getKey(), field.getValue().asString()));
    }
    before.append("%s\"file\"; filename=\"%s\"\r\n".formatted(opening, fileName));
    before.append("Content-Type: application/octet-stream\r\n\r\n");
    return send(
        to(form.get("url").asString())
            .header("Content-Type", "multipart/form-data; boundary=" + BOUNDARY)
            .POST(
                BodyPublishers.concat(
                    BodyPublishers.ofString(before.toString()),
                    BodyPublishers.ofByteArray(content),
                    BodyPublishers.ofString("\r\n--" + BOUNDARY + "--\r\n"))));
  }

  @Override
  public void close() {
    http.close();
  }

  private static HttpRequest.Builder to(String url) {
    URI uri = URI.create(url);
    // A client that overlooked the endpoint would sign a URL of Amazon's.
    assertThat(uri).hasHost("127.0.0.1");
    return HttpRequest.newBuilder(uri).timeout(Duration.ofMinutes(2));
  }

  private HttpResponse<byte[]> send(HttpRequest.Builder request) {
    return http.sendAsync(request.build(), BodyHandlers.ofByteArray()).join();
  }
}
