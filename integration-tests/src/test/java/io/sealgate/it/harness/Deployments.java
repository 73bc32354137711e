package io.sealgate.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives a {@link Deployment} parameter the one running deployment that all tests share, and prints
 * the logs of the deployments in use when a test fails.
 *
 * <p>Tests run one at a time. A test may stop or hurt the shared deployment if it mends it again,
 * and keeps to volumes of its own. Its grace period is one second, and its block volumes and
 * checkpoints are deleted after each class.
 */
public final class Deployments
    implements ParameterResolver, AfterTestExecutionCallback, AfterAllCallback {
  private static final Set<Deployment> IN_USE = new CopyOnWriteArraySet<>();

  static void noteUse(Deployment deployment) {
    IN_USE.add(deployment);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Deployment.class;
  }

  @Override
  public Deployment resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Deployment shared =
        store(context)
            .computeIfAbsent(Shared.class, key -> Shared.create(), Shared.class)
            .deployment();
    noteUse(shared);
    if (!shared.isStarted()) {
      // A long run would otherwise meet the hourly one.
      shared.start().admin().put("/checkpoint-schedule", Map.of("everySeconds", 86_400, "keep", 2));
    }
    return shared;
  }

  @Override
  public void afterTestExecution(ExtensionContext context) {
    if (context.getExecutionException().isPresent()) {
      IN_USE.forEach(deployment -> System.err.print(deployment.logTails()));
    }
  }

  @Override
  public void afterAll(ExtensionContext context) {
    Shared shared = store(context).get(Shared.class, Shared.class);
    IN_USE.clear();
    if (shared != null && shared.deployment().isStarted()) {
      Disk.deleteAll(shared.deployment());
      shared.deployment().admin().dropCheckpoints();
    }
  }

  private static ExtensionContext.Store store(ExtensionContext context) {
    return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
  }

  private record Shared(Path folder, Deployment deployment) implements AutoCloseable {
    static Shared create() {
      try {
        Path folder = Files.createTempDirectory("sealgate-it");
        return new Shared(folder, new Deployment(folder).flags("--grace", "1s"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() {
      deployment.close();
      Folders.delete(folder);
    }
  }
}
