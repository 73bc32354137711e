package io.sealgate.gateway.http;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * A response that has not been sent yet. Header values hold one byte in each character.
 *
 * @param lengthBytes exactly what {@code body} writes; for HEAD, what it would write
 */
public record Reply(HttpResponseStatus status, HttpHeaders headers, long lengthBytes, Body body) {
  /** Produces the content as the client takes it. */
  public interface Body {
    void writeTo(OutputStream sink) throws IOException;

    /** How much memory it keeps however slow the client is. */
    default int heldBytes() {
      return 0;
    }

    /** Ends each attempt to send it, even one that never came to {@link #writeTo}. */
    default void sent() {}
  }

  /** Throws to stop a reply short. */
  public interface Guard {
    void check() throws IOException;
  }

  private static final class Whole implements Body {
    private final byte[] content;
    private final boolean wiped;

    Whole(byte[] content, boolean wiped) {
      this.content = content;
      this.wiped = wiped;
    }

    @Override
    public void writeTo(OutputStream sink) throws IOException {
      sink.write(content);
    }

    @Override
    public int heldBytes() {
      return content.length;
    }

    @Override
    public void sent() {
      if (wiped) {
        Arrays.fill(content, (byte) 0);
      }
    }
  }

  public static Reply empty(HttpResponseStatus status) {
    return new Reply(status, new DefaultHttpHeaders(), 0, sink -> {});
  }

  public static Reply of(HttpResponseStatus status, CharSequence contentType, byte[] content) {
    return new Reply(
            status,
            new DefaultHttpHeaders(),
            content.length,
            new Whole(content, /* wiped= */ false))
        .with(HttpHeaderNames.CONTENT_TYPE, contentType);
  }

  /** For clients' data: the array is wiped after one attempt to send it. */
  public static Reply ofPlaintext(CharSequence contentType, byte[] content) {
    return new Reply(
            HttpResponseStatus.OK,
            new DefaultHttpHeaders(),
            content.length,
            new Whole(content, /* wiped= */ true))
        .with(HttpHeaderNames.CONTENT_TYPE, contentType);
  }

  public Reply guardedBy(Guard guard) {
    return new Reply(status, headers, lengthBytes, new GuardedBody(body, guard));
  }

  /** Sets a header, and returns this reply. */
  public Reply with(CharSequence name, CharSequence value) {
    headers.set(name, value);
    return this;
  }
}
