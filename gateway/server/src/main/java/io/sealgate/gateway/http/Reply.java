package io.sealgate.gateway.http;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.io.OutputStream;

/**
 * A response that has not been sent yet. Header values hold one byte in each character.
 *
 * @param lengthBytes exactly what {@code body} writes; for HEAD, what it would write
 */
public record Reply(HttpResponseStatus status, HttpHeaders headers, long lengthBytes, Body body) {
  /** Produces the content as the client takes it. */
  public interface Body {
    void writeTo(OutputStream sink) throws IOException;
  }

  public static Reply empty(HttpResponseStatus status) {
    return new Reply(status, new DefaultHttpHeaders(), 0, sink -> {});
  }

  public static Reply of(HttpResponseStatus status, CharSequence contentType, byte[] content) {
    return new Reply(status, new DefaultHttpHeaders(), content.length, sink -> sink.write(content))
        .with(HttpHeaderNames.CONTENT_TYPE, contentType);
  }

  /** Sets a header, and returns this reply. */
  public Reply with(CharSequence name, CharSequence value) {
    headers.set(name, value);
    return this;
  }
}
