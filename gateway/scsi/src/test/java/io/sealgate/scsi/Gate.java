package io.sealgate.scsi;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.scsi.MemoryDevice.Call;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Holds a device's writes, before they take effect, until it is opened. */
final class Gate implements AutoCloseable {
  private final Semaphore arrived = new Semaphore(0);
  private final CompletableFuture<Void> open = new CompletableFuture<>();

  Gate(MemoryDevice device) {
    device.hook((call, offset, length) -> {
      if (call == Call.WRITE) {
        arrived.release();
        Host.await(open);
        assertThat(Thread.currentThread().isInterrupted()).isFalse();
      }
    });
  }

  void awaitWrites(int count) throws InterruptedException {
    assertThat(arrived.tryAcquire(count, 60, TimeUnit.SECONDS)).isTrue();
  }

  void open() {
    open.complete(null);
  }

  @Override
  public void close() {
    open();
  }
}
