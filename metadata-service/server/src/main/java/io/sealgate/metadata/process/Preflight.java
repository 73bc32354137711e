package io.sealgate.metadata.process;

import io.sealgate.metadata.certificates.ServiceCertificates;
import io.sealgate.metadata.database.LeaseTerm;
import io.sealgate.metadata.database.Sessions;
import io.sealgate.metadata.database.Unpooled;
import io.sealgate.metadata.deployment.Deployment;
import io.sealgate.metadata.deployment.DeploymentOpener;
import io.sealgate.metadata.errors.StartupException;
import io.sealgate.metadata.garbage.GarbageTimes;
import io.sealgate.metadata.keyproviders.KeyProviders;
import io.sealgate.metadata.keyring.Keyring;
import io.sealgate.metadata.rpc.RpcEndpoint;
import io.sealgate.monitoring.Monitor;
import io.sealgate.monitoring.Readiness;
import io.sealgate.settings.SettingsException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import javax.sql.DataSource;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.Environment;

/**
 * Runs before any bean is made. What can refuse the start comes before what changes anything, and
 * the wait for PostgreSQL comes before Spring would hold up a SIGTERM until its start is over.
 */
public final class Preflight implements ApplicationContextInitializer<GenericApplicationContext> {
  @Override
  public void initialize(GenericApplicationContext context) {
    Environment environment = context.getEnvironment();
    Settings settings = readSettings(environment);
    DataSource database = Unpooled.from(environment);
    settings.logFormat().apply("sealgate-metadata");
    if (settings.exitWithParent()) {
      Thread.ofPlatform().daemon().name("parent-watch").start(Preflight::exitAtEndOfInput);
    }
    checkFree(
        "admin API",
        environment.getRequiredProperty("server.address"),
        environment.getRequiredProperty("server.port", Integer.class));
    checkFree("gRPC", settings.grpcHost(), settings.grpcPort());
    ServiceCertificates certificates =
        ServiceCertificates.watch(settings.tlsDir(), settings.consoleFiles());
    Readiness readiness = new Readiness("starting, or waiting for PostgreSQL");
    startMonitor(context, settings, readiness);

    Deployment deployment =
        DeploymentOpener.open(
            database,
            new KeyProviders(
                settings.masterKeyFile(),
                settings.keyProvidersFile(),
                settings.firstKeyProvider()));

    context.registerBean(Settings.class, () -> settings);
    context.registerBean(
        RpcEndpoint.class,
        () -> new RpcEndpoint(new InetSocketAddress(settings.grpcHost(), settings.grpcPort())));
    context.registerBean(ServiceCertificates.class, () -> certificates);
    context.registerBean(Readiness.class, () -> readiness);
    context.registerBean(Deployment.class, () -> deployment);
    context.registerBean(Keyring.class, deployment::keyring);
    context.registerBean(Sessions.class, () -> new Sessions(database));
    context.registerBean(
        GarbageTimes.class,
        () -> new GarbageTimes(settings.grace(), settings.writerExpiry(), settings.claimExpiry()));
    context.registerBean(LeaseTerm.class, () -> new LeaseTerm(settings.lease()));
  }

  private static Settings readSettings(Environment environment) {
    try {
      return Binder.get(environment).bindOrCreate("sealgate", Settings.class);
    } catch (BindException e) {
      throw NestedExceptionUtils.getMostSpecificCause(e) instanceof SettingsException refusal
          ? refusal
          : new SettingsException("The value of --%s is not valid.".formatted(e.getName()));
    }
  }

  private static void startMonitor(
      GenericApplicationContext context, Settings settings, Readiness readiness) {
    if (settings.monitorPort() == null) {
      return;
    }
    try {
      Monitor monitor =
          Monitor.start(
              new InetSocketAddress(settings.monitorHost(), settings.monitorPort()), readiness);
      context.registerBean(Monitor.class, () -> monitor);
    } catch (IOException | IllegalArgumentException e) {
      throw new StartupException(
          "The monitor port cannot be used: %s.".formatted(e.getMessage()), e);
    }
  }

  private static void checkFree(String use, String host, int port) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(new InetSocketAddress(host, port));
    } catch (IOException | IllegalArgumentException e) {
      throw new StartupException(
          "The %s port %d on %s cannot be used: %s.".formatted(use, port, host, e.getMessage()), e);
    }
  }

  private static void exitAtEndOfInput() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      LoggerFactory.getLogger(Preflight.class).warn("Standard input broke: {}", e.getMessage());
    }
    System.exit(0);
  }
}
