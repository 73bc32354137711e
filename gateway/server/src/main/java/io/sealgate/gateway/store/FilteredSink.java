package io.sealgate.gateway.store;

import io.sealgate.engine.Paced;
import java.io.IOException;
import java.io.OutputStream;

/** A read's sink with a filter in front of it. The read still keeps to the sink's pace. */
public final class FilteredSink extends OutputStream implements Paced {
  private final OutputStream filter;
  private final Paced pace;

  /** The filter writes to the sink, as much as it is given. */
  public FilteredSink(OutputStream filter, OutputStream sink) {
    this.filter = filter;
    this.pace = Paced.of(sink);
  }

  @Override
  public void write(int value) throws IOException {
    filter.write(value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    filter.write(bytes, offset, length);
  }

  @Override
  public boolean isBehind() {
    return pace.isBehind();
  }

  @Override
  public void catchUp() throws IOException {
    pace.catchUp();
  }
}
