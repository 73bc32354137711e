package io.sealgate.metadata.testing;

import io.sealgate.metadata.keyproviders.KeyProviders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.FileSystemUtils;

/** What a deployment runs on: a database, TLS folders and a place for the master key. */
public final class Site implements AutoCloseable {
  private final PrivatePostgres postgres;
  private final String database;
  private final Path folder = Files.createTempDirectory("sealgate-metadata");

  public Site(PrivatePostgres postgres) throws IOException {
    this.postgres = postgres;
    this.database = postgres.newDatabase();
    TestAuthority authority = new TestAuthority();
    authority.issue(folder.resolve("service"));
    authority.issue(gatewayTls());
  }

  public Path gatewayTls() {
    return folder.resolve("gateway");
  }

  public Path masterKeyFile() {
    return folder.resolve("master.key");
  }

  public Path providersFile() {
    return folder.resolve("key-providers.conf");
  }

  public KeyProviders keyProviders() {
    return new KeyProviders(masterKeyFile(), providersFile(), KeyProviders.DEFAULT);
  }

  public Path readyFile() {
    return folder.resolve("ready");
  }

  public DataSource dataSource() {
    return postgres.dataSource(database);
  }

  public int waitingForLocks() {
    return sql()
        .sql(
            """
            SELECT count(*) FROM pg_stat_activity
            WHERE datname = current_database() AND wait_event_type = 'Lock'
            """)
        .query(Integer.class)
        .single();
  }

  public JdbcClient sql() {
    return JdbcClient.create(dataSource());
  }

  public String dump() throws IOException {
    return postgres.dump(database);
  }

  /** The service's arguments, with the given properties added or replaced. */
  public List<String> arguments(Map<String, String> changes) {
    Map<String, Object> properties = new HashMap<>();
    properties.put("spring.datasource.url", postgres.url(database));
    properties.put("spring.datasource.username", PrivatePostgres.USER);
    properties.put("spring.datasource.password", PrivatePostgres.PASSWORD);
    properties.put("server.port", 0);
    properties.put("sealgate.grpc-port", 0);
    properties.put("sealgate.tls-dir", folder.resolve("service"));
    properties.put("sealgate.master-key-file", masterKeyFile());
    properties.put("sealgate.key-providers-file", providersFile());
    properties.put("sealgate.ready-file", readyFile());
    // Nothing expires by itself while tests run: they move the recorded times back instead.
    properties.put("sealgate.grace", "PT1H");
    properties.put("sealgate.writer-expiry", "PT10H");
    properties.put("sealgate.claim-expiry", "PT1H");
    properties.put("sealgate.lease", "PT1H");
    properties.putAll(changes);
    return properties.entrySet().stream()
        .map(property -> "--" + property.getKey() + "=" + property.getValue())
        .toList();
  }

  public Properties readReadyFile() throws IOException {
    Properties ready = new Properties();
    try (InputStream in = Files.newInputStream(readyFile())) {
      ready.load(in);
    }
    return ready;
  }

  @Override
  public void close() throws IOException {
    FileSystemUtils.deleteRecursively(folder);
  }
}
