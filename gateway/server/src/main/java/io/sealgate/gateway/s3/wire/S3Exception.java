package io.sealgate.gateway.s3.wire;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** A request that is answered with an error. An IOException, so that it can leave a stream. */
public final class S3Exception extends IOException {
  private static final long serialVersionUID = 1L;

  private final S3Error error;
  private final String sentence;
  private final TreeMap<String, String> headers = new TreeMap<>();

  S3Exception(S3Error error, String sentence) {
    super(error.code());
    this.error = error;
    this.sentence = sentence;
  }

  /** Adds a header to the reply, and returns this. */
  public S3Exception with(String name, String value) {
    headers.put(name, value);
    return this;
  }

  public Map<String, String> headers() {
    return headers;
  }

  public S3Error error() {
    return error;
  }

  /** May quote the client, which is why it is not the exception's message. */
  public String sentence() {
    return sentence;
  }
}
