package io.sealgate.metadata.errors;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;

/** Reads the body of a request that is not JSON. */
public final class Bodies {
  private Bodies() {}

  public static byte[] read(HttpServletRequest request, int maxBytes) throws IOException {
    String rule = "The body must be at most " + (maxBytes >> 20) + " MiB.";
    RequestException.check(request.getContentLengthLong() <= maxBytes, rule);
    byte[] body = request.getInputStream().readNBytes(maxBytes + 1);
    RequestException.check(body.length <= maxBytes, rule);
    return body;
  }
}
