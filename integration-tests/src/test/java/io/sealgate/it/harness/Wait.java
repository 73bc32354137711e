package io.sealgate.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;
import software.amazon.awssdk.core.exception.SdkException;

/** Polls, with a limit so generous that only a hang reaches it. */
public final class Wait {
  private static final Duration LIMIT = Duration.ofMinutes(3);

  private Wait() {}

  public static void until(String what, Callable<Boolean> condition) {
    polling().alias(what).until(condition);
  }

  public static void untilAsserted(ThrowingRunnable assertion) {
    polling().untilAsserted(assertion);
  }

  /** Repeats S3 requests until none of them fails. */
  public static void untilServed(ThrowingRunnable requests) {
    polling().ignoreExceptionsInstanceOf(SdkException.class).untilAsserted(requests);
  }

  /** Also waits for an admin API that is not listening yet. */
  public static void untilAnswered(ThrowingRunnable assertion) {
    polling().ignoreExceptionsInstanceOf(UncheckedIOException.class).untilAsserted(assertion);
  }

  /** Repeats an attempt for as long as it fails with an {@link IOException}. */
  static <T> T forResult(Callable<T> attempt) {
    return polling().ignoreExceptionsInstanceOf(IOException.class).until(attempt, result -> true);
  }

  private static ConditionFactory polling() {
    return Awaitility.await()
        .atMost(LIMIT)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(200))
        .pollInSameThread()
        .dontCatchUncaughtExceptions();
  }
}
