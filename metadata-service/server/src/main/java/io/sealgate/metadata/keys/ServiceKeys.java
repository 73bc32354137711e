package io.sealgate.metadata.keys;

import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The keys with which the deployment itself signs. Each is made once, by whoever is first. */
@Component
public final class ServiceKeys {
  private final JdbcClient jdbc;
  private final MasterKey masterKey;

  ServiceKeys(JdbcClient jdbc, MasterKey masterKey) {
    this.jdbc = jdbc;
    this.masterKey = masterKey;
  }

  /** Call it outside any transaction, which could take back a key that is then in use. */
  public Secret load(String name, Supplier<Secret> maker) {
    return find(name)
        .orElseGet(() -> {
          jdbc.sql("INSERT INTO service_keys VALUES (?, ?) ON CONFLICT DO NOTHING")
              .params(name, masterKey.wrap(MasterKey.Purpose.SERVICE_KEY, name, maker.get()))
              .update();
          return find(name).orElseThrow();
        });
  }

  private Optional<Secret> find(String name) {
    return jdbc.sql("SELECT wrapped_key FROM service_keys WHERE name = ?")
        .param(name)
        .query((row, index) -> row.getBytes(1))
        .optional()
        .map(wrapped -> masterKey.unwrap(MasterKey.Purpose.SERVICE_KEY, name, wrapped));
  }
}
