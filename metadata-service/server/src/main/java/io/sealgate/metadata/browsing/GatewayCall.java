package io.sealgate.metadata.browsing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.GatewayStatus;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.users.AccessKey;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import org.springframework.web.util.HtmlUtils;
import software.amazon.awssdk.http.SdkHttpMethod;

/** One S3 request for one object, on a connection of its own. */
record GatewayCall(HttpURLConnection http) implements AutoCloseable {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
  private static final Duration SILENCE_TIMEOUT = Duration.ofMinutes(2);

  /** As much as S3 lets clocks differ. The address never leaves this process but to the gateway. */
  private static final Duration VALIDITY = Duration.ofMinutes(15);

  private static final int MAX_ERROR_BYTES = 4096;
  private static final Pattern ERROR_MESSAGE = Pattern.compile("<Message>([^<]+)</Message>");

  /** What is asked for. */
  record Target(
      SdkHttpMethod method,
      String bucket,
      String key,
      Map<String, String> query,
      Map<String, String> headers) {}

  /** Sends nothing yet. */
  static GatewayCall to(GatewayStatus gateway, AccessKey signer, Target target) throws IOException {
    URI url = SignedUrls.of(gateway.getInternalS3Url(), signer, target, VALIDITY);
    HttpURLConnection http = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
    if (http instanceof HttpsURLConnection https) {
      PinnedCertificate pin = new PinnedCertificate(gateway.getCertificateSha256());
      https.setSSLSocketFactory(pin.sockets());
      https.setHostnameVerifier((host, session) -> pin.vouchesFor(session));
    }
    http.setRequestMethod(target.method().name());
    http.setRequestProperty("Connection", "close");
    target.headers().forEach(http::setRequestProperty);
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
    http.setReadTimeout((int) SILENCE_TIMEOUT.toMillis());
    return new GatewayCall(http);
  }

  /**
   * Waits for the reply. If it is an error, declines the request with the gateway's own sentence.
   */
  void awaitSuccess() throws IOException {
    int status = http.getResponseCode();
    if (status / 100 == 2 || status == HttpURLConnection.HTTP_NOT_MODIFIED) {
      return;
    }
    Reason reason =
        switch (status) {
          case 400, 405, 416 -> Reason.INVALID;
          case 403 -> Reason.FORBIDDEN;
          case 404 -> Reason.NOT_FOUND;
          case 409, 412 -> Reason.CONFLICT;
          case 503 -> Reason.UNAVAILABLE;
          default -> Reason.GATEWAY_FAILED;
        };
    try (InputStream document =
        requireNonNullElse(http.getErrorStream(), InputStream.nullInputStream())) {
      Matcher message =
          ERROR_MESSAGE.matcher(new String(document.readNBytes(MAX_ERROR_BYTES), UTF_8));
      throw new RequestException(
          reason,
          message.find()
              ? HtmlUtils.htmlUnescape(message.group(1))
              : "The gateway answered with " + status + ".");
    }
  }

  /** An upload that has not sent all its bytes is thereby given up, and changes nothing. */
  @Override
  public void close() {
    http.disconnect();
  }
}
