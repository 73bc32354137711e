package io.sealgate.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.it.harness.Deployment;
import io.sealgate.sharing.pgp.SignedMessage;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** What someone with a copy of PostgreSQL sees. */
final class CatalogDump {
  private CatalogDump() {}

  /** Every row of every table, with bytes in hex, and what lies inside each key object's armour. */
  static String of(Deployment gate) throws SQLException {
    StringBuilder dump = new StringBuilder();
    for (String table :
        column(gate, "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = 'public'")) {
      column(gate, "SELECT t::text FROM " + table + " t").forEach(dump::append);
    }
    for (String signed : keyObjects(gate)) {
      dump.append(new String(SignedMessage.parse(signed).orElseThrow().content(), UTF_8));
    }
    return dump.toString();
  }

  static List<String> keyObjects(Deployment gate) throws SQLException {
    return column(gate, "SELECT signed FROM key_objects");
  }

  private static List<String> column(Deployment gate, String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection database = gate.database();
        Statement statement = database.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}
