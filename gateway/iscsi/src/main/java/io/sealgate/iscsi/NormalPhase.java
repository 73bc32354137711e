package io.sealgate.iscsi;

import io.netty.channel.ChannelHandlerContext;
import io.sealgate.iscsi.Targets.Admission;
import io.sealgate.iscsi.pdu.Opcode;
import io.sealgate.iscsi.pdu.Pdu;
import io.sealgate.iscsi.pdu.RejectReason;
import io.sealgate.iscsi.pdu.Response;
import io.sealgate.iscsi.pdu.TaskManagementRequest;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session with a target. */
final class NormalPhase extends FullFeaturePhase {
  private static final Logger LOG = LoggerFactory.getLogger(NormalPhase.class);

  /** Immediate commands are not held back by the window, so they have a limit of their own. */
  private static final int MOST_COMMANDS = CommandWindow.SIZE + 8;

  private final Session session;
  private final Admission admission;
  private final Commands commands;
  private final TaskManager manager;

  NormalPhase(Connection connection, Session session, Session.Attachment attachment) {
    super(
        connection,
        new TextExchange(connection, /* discovery= */ false, () -> List.of(session.target())));
    this.session = session;
    admission = attachment.admission();
    commands = new Commands(connection, attachment.nexus());
    manager = new TaskManager(connection, session, attachment.nexus(), commands);
    session.keepsCommandsIn(commands);
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    stop();
    LOG.info("iSCSI session of {} closed", session);
  }

  @Override
  void receiveForDisk(Pdu pdu) {
    if (!admission.mayReply()) {
      // A revoke counts a lapsed lease as a cut-off, so nothing that arrives later may be run.
      link.drop("this gateway may no longer serve the volume");
    } else if (pdu.opcode() == Opcode.DATA_OUT) {
      if (!pdu.isIntact()) {
        outbox.reject(pdu, RejectReason.DATA_DIGEST_ERROR);
      }
      commands.receiveData(pdu);
    } else if (pdu.taskTag() == Pdu.NO_TAG) {
      rejectAndClose(pdu, RejectReason.INVALID_FIELD);
    } else if (pdu.opcode() == Opcode.TASK_MANAGEMENT) {
      if (manager.isFull()) {
        rejectAndClose(pdu, RejectReason.TOO_MANY_IMMEDIATE_COMMANDS);
      } else {
        manager.receive(TaskManagementRequest.of(pdu));
      }
    } else if (commands.has(pdu.taskTag())) {
      rejectAndClose(pdu, RejectReason.TASK_IN_PROGRESS);
    } else if (pdu.isImmediate() && connection.window().commands() >= MOST_COMMANDS) {
      outbox.reject(pdu, RejectReason.TOO_MANY_IMMEDIATE_COMMANDS);
    } else {
      commands.receive(pdu);
    }
  }

  @Override
  void logOut(Response confirmation) {
    // Asked now, since the admission is closed by the time of the answer.
    if (!admission.mayReply()) {
      link.close();
      return;
    }
    stop();
    link.after(
        session.ended(),
        ended -> {
          outbox.askBeforeEachPdu(() -> true);
          outbox.sendAndClose(confirmation);
        });
  }

  @Override
  boolean hasConnectionId(int connectionId) {
    return connectionId == session.connectionId();
  }

  @Override
  void check(long silentNanos, long timeoutNanos) {
    if (silentNanos > timeoutNanos) {
      link.drop("the initiator does not answer pings");
    } else if (commands.lacksDataSince(System.nanoTime() - timeoutNanos)) {
      link.drop("the initiator does not send the data of a write");
    } else if (silentNanos > timeoutNanos / 3) {
      outbox.send(Response.ping(connection.newTransferTag()));
    }
  }

  private void stop() {
    commands.close();
    outbox.discardReplies();
    session.release();
  }
}
