package io.sealgate.metadata.database;

import io.sealgate.settings.SettingsException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Connections outside the pool: a migration may take longer than that lets a statement run. */
public final class Unpooled {
  private static final Logger log = LoggerFactory.getLogger(Unpooled.class);
  private static final Duration RETRY_PAUSE = Duration.ofMillis(100);

  private Unpooled() {}

  public static DataSource from(Environment environment) {
    return from(environment, environment.getProperty("spring.datasource.password", ""));
  }

  public static DataSource from(Environment environment, String password) {
    String url = environment.getProperty("spring.datasource.url", "");
    if (!url.startsWith("jdbc:postgresql:")) {
      throw new SettingsException("Give a jdbc:postgresql: URL with --spring.datasource.url.");
    }
    return to(url, environment.getProperty("spring.datasource.username", ""), password);
  }

  public static DataSource to(String url, String user, String password) {
    Properties properties = new Properties();
    properties.setProperty("loginTimeout", "10");
    properties.setProperty("logServerErrorDetail", "false");
    properties.setProperty("user", user);
    properties.setProperty("password", password);
    return new DriverManagerDataSource(url, properties);
  }

  /** Waits for as long as PostgreSQL is out of reach, or starting. */
  public static Connection await(DataSource database) throws SQLException, InterruptedException {
    for (boolean first = true; ; first = false) {
      try {
        return database.getConnection();
      } catch (SQLException e) {
        if (!Outages.mayConnectLater(e)) {
          throw e;
        }
        if (first) {
          log.info("Waiting for PostgreSQL: {}", e.getMessage());
        }
        Thread.sleep(RETRY_PAUSE);
      }
    }
  }
}
