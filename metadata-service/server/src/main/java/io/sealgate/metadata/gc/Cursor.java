package io.sealgate.metadata.gc;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.database.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;

/** How far a phase has come. What the two parts mean is the phase's own matter. */
record Cursor(long number, ByteString key) {
  static final Cursor START = new Cursor(0, ByteString.EMPTY);

  static Cursor at(long number) {
    return new Cursor(number, ByteString.EMPTY);
  }

  /** Reads a row's volume and key. */
  static Cursor of(ResultSet row) throws SQLException {
    return new Cursor(row.getLong("volume_id"), Columns.bytes(row, "key"));
  }

  Map<String, Object> parameters() {
    return Map.of("number", number, "key", key.toByteArray());
  }
}
