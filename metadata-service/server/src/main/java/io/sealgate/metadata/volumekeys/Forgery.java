package io.sealgate.metadata.volumekeys;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Volume;
import io.sealgate.contract.WriterAuthentication;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.sharing.KeyObject;
import java.sql.ResultSet;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Keeps apart the keys that readers hold and the schemes under which a key holder can forge.
 *
 * <p>Invariant: no version of a key is both forgeable and with readers.
 */
@Component
public final class Forgery {
  public static final String WHY = "under any other scheme than merkle-xts, a key holder can forge";

  private final JdbcClient jdbc;

  Forgery(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public static void checkScheme(WriterAuthentication authentication, String scheme) {
    if (authentication != WriterAuthentication.HMAC
        && !scheme.equals(KeyObject.UNFORGEABLE_SCHEME)) {
      throw new RequestException(Reason.INVALID, "A signed volume needs merkle-xts: " + WHY + ".");
    }
  }

  /** Declines the request unless the volume's present key may go to someone who may only read. */
  public void checkReaderMayHold(Volume volume) {
    String remedy = "; or grant with --gateway-only, which hands out no key.";
    if (!volume.getScheme().equals(KeyObject.UNFORGEABLE_SCHEME)) {
      throw new RequestException(
          Reason.CONFLICT,
          "Handing keys to a reader needs merkle-xts, since "
              + WHY
              + ". Change the scheme"
              + remedy);
    }
    if (presentKeyHas(volume, "forgeable")) {
      throw new RequestException(
          Reason.CONFLICT,
          "The volume's key has been used under another scheme, and "
              + WHY
              + ". First run key rotate --mode now"
              + remedy);
    }
  }

  /** Belongs in the transaction that changes the scheme, with people held. */
  public void allowChange(Volume volume, String scheme) {
    checkScheme(volume.getWriterAuthentication(), scheme);
    if (scheme.equals(KeyObject.UNFORGEABLE_SCHEME)) {
      return;
    }
    if (presentKeyHas(volume, "with_readers")) {
      throw new RequestException(
          Reason.CONFLICT,
          "Someone who may only read has been handed this volume's key, and "
              + WHY
              + ". First revoke that grant, and rotate the key.");
    }
    jdbc.sql("UPDATE volume_keys SET forgeable = true WHERE id = ?")
        .param(volume.getKeyVersion().toByteArray())
        .update();
  }

  /** Comes before a reader is given any key of that version. False if they must not be. */
  public boolean tryHandToReader(ByteString version) {
    return jdbc.sql("UPDATE volume_keys SET with_readers = true WHERE id = ? AND NOT forgeable")
            .param(version.toByteArray())
            .update()
        == 1;
  }

  private boolean presentKeyHas(Volume volume, String flag) {
    return jdbc.sql("SELECT FROM volume_keys WHERE id = ? AND " + flag)
        .param(volume.getKeyVersion().toByteArray())
        .query(ResultSet::next);
  }
}
