package io.sealgate.simulation.deployment;

import io.grpc.BindableService;
import io.grpc.MethodDescriptor;
import io.grpc.ServerMethodDefinition;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.PrivatePostgres;
import io.sealgate.metadata.testing.RunningService;
import io.sealgate.metadata.testing.Site;
import io.sealgate.simulation.faults.Removal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The real metadata service on a real PostgreSQL, started once for all seeds. It takes one call at
 * a time, at the simulated time.
 */
public final class Service {
  public static final Instant FIRST_INSTANT = Instant.parse("2030-01-01T00:00:00Z");

  private static Service shared;

  private final RunningService running;
  private final Database database;
  private final Map<String, ServerMethodDefinition<?, ?>> methods = new HashMap<>();

  private Service() throws IOException {
    PrivatePostgres postgres = new PrivatePostgres();
    Site site = new Site(postgres);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(postgres, site)));
    database = new Database(site);
    running =
        new RunningService(
            site,
            Map.of(
                // As short as an operator can make it, so that no mistake hides behind it.
                "sealgate.grace",
                "PT0S",
                "sealgate.writer-expiry",
                "PT60S",
                "sealgate.claim-expiry",
                "PT60S",
                "sealgate.lease",
                "PT10S",
                "logging.level.io.micrometer",
                "error",
                "logging.level.io.sealgate",
                "warn",
                "logging.level.io.sealgate.metadata.database.Outages",
                "off"));
    for (BindableService service : running.components(BindableService.class)) {
      service
          .bindService()
          .getMethods()
          .forEach(method -> methods.put(method.getMethodDescriptor().getFullMethodName(), method));
    }
    database.keepAsEmpty();
  }

  /** As it was when it first started. */
  public static Service emptied() {
    if (shared == null) {
      try {
        shared = new Service();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    shared.database.empty();
    shared.database.setPinning(!Removal.CHECKPOINT_PIN.isInForce());
    return shared;
  }

  public JdbcClient sql() {
    return database.sql();
  }

  public AdminClient admin() {
    database.followClock();
    return running.admin();
  }

  Duration takeSleep() {
    return database.takeSleep();
  }

  Answer call(MethodDescriptor<?, ?> method, Object request) {
    database.followClock();
    return DirectCall.make(methods.get(method.getFullMethodName()), request);
  }

  private static void remove(PrivatePostgres postgres, Site site) {
    try {
      postgres.close();
      site.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
