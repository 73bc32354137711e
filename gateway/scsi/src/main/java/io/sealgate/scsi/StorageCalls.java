package io.sealgate.scsi;

import io.sealgate.engine.FullException;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.volume.CacheLostException;
import io.sealgate.engine.volume.DetachedException;
import java.io.IOException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls storage for a command: the one place that retries, and that turns errors into status. */
final class StorageCalls {
  private static final Logger LOG = LoggerFactory.getLogger(StorageCalls.class);

  private static final long FIRST_PAUSE_MILLIS = 20;
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  /** Safe to repeat, since a change that failed has not taken effect. */
  interface Call<T> {
    T call() throws IOException;
  }

  /** A {@link Call} with no result. */
  interface Action {
    void run() throws IOException;
  }

  private final String targetName;
  private final Duration patience;

  StorageCalls(String targetName, Duration patience) {
    this.targetName = targetName;
    this.patience = patience;
  }

  <T> T call(Request request, Call<T> call) throws CommandFailure {
    return attempt(request, call, true);
  }

  void run(Request request, Action action) throws CommandFailure {
    attempt(request, asCall(action), true);
  }

  /** Never gives up with BUSY, which would tell the initiator that nothing has happened. */
  void runUntilAborted(Request request, Action action) throws CommandFailure {
    attempt(request, asCall(action), false);
  }

  private <T> T attempt(Request request, Call<T> call, boolean mayBeBusy) throws CommandFailure {
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      request.checkNotAborted();
      long start = System.nanoTime();
      try {
        return call.call();
      } catch (FullException e) {
        throw CommandFailure.of(SenseCode.SPACE_ALLOCATION_FAILED_WRITE_PROTECT);
      } catch (UnavailableException e) {
        Duration lost = request.addDelay(System.nanoTime() - start + pause * 1_000_000);
        if (mayBeBusy && lost.compareTo(patience) > 0) {
          LOG.warn("{} answers BUSY: {}", targetName, e.getMessage());
          throw CommandFailure.busy();
        }
        request.pause(Duration.ofMillis(pause));
      } catch (IntegrityException e) {
        throw CommandFailure.at(
            SenseCode.UNRECOVERED_READ_ERROR, e.offsetBytes() / Extent.BLOCK_BYTES);
      } catch (CacheLostException e) {
        throw CommandFailure.of(SenseCode.WRITE_ERROR);
      } catch (DetachedException e) {
        throw CommandFailure.noStatus();
      } catch (IOException e) {
        LOG.error("The storage of {} failed in an unforeseen way", targetName, e);
        throw CommandFailure.of(SenseCode.INTERNAL_TARGET_FAILURE);
      }
    }
  }

  private static Call<Boolean> asCall(Action action) {
    return () -> {
      action.run();
      return true;
    };
  }
}
