package io.sealgate.gateway.http;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.TooLongHttpHeaderException;

/** Limits the number of headers: tiny ones take thirty times their length in memory. */
final class BoundedHeaders implements HttpHeadersFactory {
  private static final int MOST_HEADERS = 256;

  @Override
  public HttpHeaders newHeaders() {
    return new DefaultHttpHeaders() {
      @Override
      public HttpHeaders add(CharSequence name, Object value) {
        if (size() == MOST_HEADERS) {
          throw new TooLongHttpHeaderException("too many headers");
        }
        return super.add(name, value);
      }
    };
  }

  @Override
  public HttpHeaders newEmptyHeaders() {
    return newHeaders();
  }
}
