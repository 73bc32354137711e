package io.sealgate.simulation.deployment;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import io.sealgate.simulation.machine.Scheduler;
import io.sealgate.simulation.model.Chronicle;
import java.io.IOException;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * Puts the gateways' warnings among a seed's steps, and fails it for an exception that is a bug.
 */
final class ProductLog extends UnsynchronizedAppenderBase<ILoggingEvent> {
  private final Chronicle chronicle;

  private ProductLog(Chronicle chronicle) {
    this.chronicle = chronicle;
  }

  static void sendTo(Chronicle chronicle) {
    ProductLog log = new ProductLog(chronicle);
    log.start();
    for (String name : List.of("io.sealgate.engine", "io.sealgate.gateway")) {
      Logger logger = (Logger) LoggerFactory.getLogger(name);
      logger.detachAndStopAllAppenders();
      logger.setAdditive(false);
      logger.setLevel(Level.WARN);
      logger.addAppender(log);
    }
  }

  @Override
  protected void append(ILoggingEvent event) {
    Scheduler scheduler = Scheduler.current();
    chronicle.note("  " + scheduler.runningNode() + " logs: " + event.getFormattedMessage());
    if (event.getThrowableProxy() instanceof ThrowableProxy logged
        && !(logged.getThrowable() instanceof IOException)) {
      scheduler.fail(logged.getThrowable());
    }
  }
}
