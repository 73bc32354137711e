package io.sealgate.iscsi;

import io.sealgate.iscsi.Targets.Target;
import io.sealgate.iscsi.pdu.Pdu;
import io.sealgate.iscsi.pdu.RejectReason;
import io.sealgate.iscsi.pdu.Response;
import java.util.List;
import java.util.Optional;

/** A discovery session, which can only list targets. It keeps its place in the lobby. */
final class DiscoveryPhase extends FullFeaturePhase {
  /** A CHAP user sees its own target, and anyone else those that need no CHAP. */
  DiscoveryPhase(Connection connection, Optional<Target> ofUser) {
    super(
        connection,
        new TextExchange(
            connection,
            /* discovery= */ true,
            () ->
                ofUser.isPresent() ? List.of(ofUser.get()) : connection.portal().lookups().open()));
  }

  @Override
  void receiveForDisk(Pdu pdu) {
    outbox.reject(pdu, RejectReason.PROTOCOL_ERROR);
  }

  @Override
  void logOut(Response confirmation) {
    outbox.sendAndClose(confirmation);
  }

  @Override
  boolean hasConnectionId(int connectionId) {
    return true;
  }

  /** Sends no ping, since initiators need not expect one in discovery (RFC 7143, 7.4.3). */
  @Override
  void check(long silentNanos, long timeoutNanos) {
    if (silentNanos > timeoutNanos) {
      link.close();
    }
  }
}
