package io.sealgate.metadata.timeline;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.keys.ServiceKeys;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Counts beats in the database, and has gateways carry the count away as a witness. A witness with
 * more beats than the database has seen a state that is lost.
 */
@Component
public final class Pulse {
  private static final int COUNT_BYTES = Integer.BYTES + Long.BYTES;

  private final JdbcClient jdbc;
  private final Rollbacks rollbacks;

  /** A witness may have been kept in the untrusted index. */
  private final HashFunction mac;

  Pulse(JdbcClient jdbc, Rollbacks rollbacks, ServiceKeys keys) {
    this.jdbc = jdbc;
    this.rollbacks = rollbacks;
    this.mac = Hashing.hmacSha256(keys.load("witnesses", Secret::randomKey).reveal());
  }

  /** Returns the witness to show next time: a new one, or after a rollback the same. */
  public ByteString beat(ByteString witness) {
    if (isGenuine(witness)) {
      ByteBuffer count = witness.asReadOnlyByteBuffer();
      int incarnation = count.getInt();
      long beats = count.getLong();
      rollbacks.notice(timeline ->
          incarnation > timeline.incarnation()
                  || (incarnation == timeline.incarnation() && beats > beats())
              ? Optional.of(
                  new Rollbacks.Evidence("a gateway has seen a later state", incarnation, 0))
              : Optional.empty());
    }
    return jdbc.sql(
            """
            UPDATE pulse SET beats = beats + 1 FROM timeline t
            WHERE pulse.only_row AND t.only_row AND rollback IS NULL RETURNING incarnation, beats
            """)
        .query((row, index) ->
            signed(
                ByteBuffer.allocate(COUNT_BYTES)
                    .putInt(row.getInt(1))
                    .putLong(row.getLong(2))
                    .array()))
        .optional()
        .orElse(witness);
  }

  private long beats() {
    return jdbc.sql("SELECT beats FROM pulse WHERE only_row").query(Long.class).single();
  }

  private boolean isGenuine(ByteString witness) {
    return witness.size() > COUNT_BYTES
        && MessageDigest.isEqual(
            witness.toByteArray(),
            signed(witness.substring(0, COUNT_BYTES).toByteArray()).toByteArray());
  }

  private ByteString signed(byte[] count) {
    return ByteString.copyFrom(count).concat(ByteString.copyFrom(mac.hashBytes(count).asBytes()));
  }
}
