package io.sealgate.metadata.gc;

import com.google.common.primitives.Longs;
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

  /** Reads the primary key of a row of {@code objects}. */
  static Cursor atVersion(ResultSet row) throws SQLException {
    ByteString version = ByteString.copyFrom(Longs.toByteArray(row.getLong("version")));
    return new Cursor(row.getLong("volume_id"), version.concat(Columns.bytes(row, "key")));
  }

  Map<String, Object> parameters() {
    return Map.of("number", number, "key", key.toByteArray());
  }

  /** For the start, or a cursor from {@link #atVersion}. */
  Map<String, Object> versionParameters() {
    return key.isEmpty()
        ? Map.of("volume", number, "key", new byte[0], "version", 0L)
        : Map.of(
            "volume",
            number,
            "key",
            key.substring(Long.BYTES).toByteArray(),
            "version",
            key.asReadOnlyByteBuffer().getLong());
  }
}
