package io.sealgate.gateway.trace;

import io.sealgate.contract.TraceRow.Operation;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.plaintext.Access;
import io.sealgate.gateway.live.Companion;
import org.jspecify.annotations.Nullable;

/** Passes one volume's requests to a recorder. With none, a request costs it one field's read. */
final class Tap implements Companion {
  private final Recorders recorders;
  private volatile @Nullable Recorder recorder;

  Tap(Volume volume, Recorders recorders) {
    this.recorders = recorders;
    changed(volume);
  }

  @Override
  public void changed(Volume volume) {
    Recorder present = recorder;
    if (present == null || present.traceId() != volume.getRecording().getTraceId()) {
      ended();
      recorder = volume.hasRecording() ? recorders.start(volume.getRecording()) : null;
    }
  }

  @Override
  public void counted(Access access, long startNanos, long endNanos) {
    Operation operation = access.write() ? Operation.WRITE : Operation.READ;
    add(operation, access.file(), access.offsetBytes(), access.lengthBytes());
  }

  @Override
  public void trimmed(long offsetBytes, long lengthBytes) {
    add(Operation.TRIM, 0, offsetBytes, lengthBytes);
  }

  @Override
  public void flushed() {
    add(Operation.FLUSH, 0, 0, 0);
  }

  @Override
  public void deleted(long file) {
    add(Operation.DELETE, file, 0, 0);
  }

  @Override
  public void catchUp() throws UnavailableException {
    recorders.send();
  }

  @Override
  public boolean isBusy() {
    return recorder != null;
  }

  @Override
  public void ended() {
    Recorder present = recorder;
    if (present != null) {
      present.end();
    }
  }

  private void add(Operation operation, long file, long offsetBytes, long lengthBytes) {
    Recorder present = recorder;
    if (present != null) {
      present.add(operation, file, offsetBytes, lengthBytes);
    }
  }
}
