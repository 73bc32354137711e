package io.sealgate.gateway.http;

import io.sealgate.engine.Paced;
import java.io.IOException;
import java.io.OutputStream;

/** A body that asks leave before each piece that it writes. */
record GuardedBody(Reply.Body body, Reply.Guard guard) implements Reply.Body {
  @Override
  public void writeTo(OutputStream sink) throws IOException {
    body.writeTo(new Sink(sink));
  }

  @Override
  public int heldBytes() {
    return body.heldBytes();
  }

  @Override
  public void sent() {
    body.sent();
  }

  private final class Sink extends OutputStream implements Paced {
    private final OutputStream sink;

    Sink(OutputStream sink) {
      this.sink = sink;
    }

    @Override
    public boolean isBehind() {
      return Paced.of(sink).isBehind();
    }

    @Override
    public void catchUp() throws IOException {
      Paced.of(sink).catchUp();
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      guard.check();
      sink.write(bytes, offset, length);
    }
  }
}
