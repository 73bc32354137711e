package io.sealgate.iscsi;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.util.concurrent.Future;
import io.sealgate.iscsi.pdu.LogoutRequest;
import io.sealgate.iscsi.pdu.Opcode;
import io.sealgate.iscsi.pdu.Pdu;
import io.sealgate.iscsi.pdu.RejectReason;
import io.sealgate.iscsi.pdu.Response;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What discovery and normal sessions do alike: check and route PDUs, and watch for a dead peer. */
abstract sealed class FullFeaturePhase extends SimpleChannelInboundHandler<Pdu>
    permits DiscoveryPhase, NormalPhase {
  private static final int CHECKS_PER_TIMEOUT = 6;

  final Connection connection;
  final Link link;
  final Outbox outbox;
  private final TextExchange text;
  private long heardNanos = System.nanoTime();
  private @Nullable Future<?> nextCheck;
  private boolean loggingOut;

  FullFeaturePhase(Connection connection, TextExchange text) {
    this.connection = connection;
    this.text = text;
    link = connection.link();
    outbox = connection.outbox();
  }

  /** Takes a SCSI Command, a Data-Out or a Task Management Function Request. */
  abstract void receiveForDisk(Pdu pdu);

  /** Answers a valid request to log out, and closes the connection. */
  abstract void logOut(Response confirmation);

  abstract boolean hasConnectionId(int connectionId);

  /** Called a few times within each time-out, while the connection is in use. */
  abstract void check(long silentNanos, long timeoutNanos);

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    scheduleCheck();
    link.onClose(() -> {
      if (nextCheck != null) {
        nextCheck.cancel(false);
      }
    });
  }

  @Override
  protected final void channelRead0(ChannelHandlerContext context, Pdu pdu) {
    if (loggingOut || !outbox.isOpen()) {
      return;
    }
    if (!pdu.isIntact() && pdu.opcode() != Opcode.DATA_OUT) {
      // It would leave a gap in the numbering, which only a new session mends at this level.
      rejectAndClose(pdu, RejectReason.DATA_DIGEST_ERROR);
      return;
    }
    outbox.acknowledge(pdu.expStatSn());
    switch (pdu.opcode()) {
      case DATA_OUT -> receiveForDisk(pdu);
      case SCSI_COMMAND, TASK_MANAGEMENT -> {
        if (takeNumber(pdu)) {
          receiveForDisk(pdu);
        }
      }
      case NOP_OUT -> {
        // Without a tag it answers a ping, and needs no more than to be heard.
        if (pdu.taskTag() != Pdu.NO_TAG && takeNumber(pdu)) {
          ByteBuf data = pdu.content();
          int echoBytes = Math.min(data.readableBytes(), connection.sendSegmentBytes());
          outbox.send(Response.pong(pdu, data.slice(0, echoBytes)));
        }
      }
      case TEXT -> {
        if (takeNumber(pdu)) {
          text.receive(pdu);
        }
      }
      case LOGOUT -> {
        if (takeNumber(pdu)) {
          receiveLogout(pdu);
        }
      }
      case LOGIN -> rejectAndClose(pdu, RejectReason.PROTOCOL_ERROR);
      case SNACK -> outbox.reject(pdu, RejectReason.PROTOCOL_ERROR);
      case UNKNOWN -> outbox.reject(pdu, RejectReason.COMMAND_NOT_SUPPORTED);
    }
  }

  @Override
  public final void channelReadComplete(ChannelHandlerContext context) {
    heardNanos = System.nanoTime();
  }

  @Override
  public final void channelWritabilityChanged(ChannelHandlerContext context) {
    if (context.channel().isWritable()) {
      outbox.resume();
    }
  }

  @Override
  public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    link.fail(cause);
  }

  final void rejectAndClose(Pdu pdu, RejectReason reason) {
    link.note("rejected a PDU, " + pdu.opcode() + ", with " + reason);
    outbox.sendAndClose(Response.reject(pdu, reason));
  }

  /** Returns whether a request is to be acted on. One outside the window is ignored. */
  private boolean takeNumber(Pdu pdu) {
    if (pdu.isImmediate()) {
      return true;
    }
    return switch (connection.window().placeOf(pdu.cmdSn())) {
      case NEXT -> {
        connection.window().advance();
        yield true;
      }
      case OUTSIDE -> false;
      case AHEAD -> {
        // One connection carries its commands in order, so the missing one will never come.
        rejectAndClose(pdu, RejectReason.PROTOCOL_ERROR);
        yield false;
      }
    };
  }

  private void receiveLogout(Pdu pdu) {
    LogoutRequest request = LogoutRequest.of(pdu);
    int tag = request.taskTag();
    if (request.reason() > LogoutRequest.REMOVE_FOR_RECOVERY) {
      outbox.reject(pdu, RejectReason.INVALID_FIELD);
    } else if (request.reason() == LogoutRequest.REMOVE_FOR_RECOVERY) {
      outbox.send(Response.logout(tag, LogoutRequest.Result.RECOVERY_NOT_SUPPORTED));
    } else if (request.reason() == LogoutRequest.CLOSE_CONNECTION
        && !hasConnectionId(request.connectionId())) {
      outbox.send(Response.logout(tag, LogoutRequest.Result.NO_SUCH_CONNECTION));
    } else {
      loggingOut = true;
      logOut(Response.logout(tag, LogoutRequest.Result.CLOSED));
    }
  }

  private void scheduleCheck() {
    Duration timeout = connection.portal().limits().timeout();
    nextCheck =
        link.schedule(
            timeout.dividedBy(CHECKS_PER_TIMEOUT),
            () -> {
              scheduleCheck();
              checkPeer(timeout.toNanos());
            });
  }

  private void checkPeer(long timeoutNanos) {
    long now = System.nanoTime();
    if (outbox.isStalledSince(now - timeoutNanos)) {
      link.drop("the initiator has stopped reading");
    } else if (!loggingOut) {
      check(now - heardNanos, timeoutNanos);
    }
  }
}
