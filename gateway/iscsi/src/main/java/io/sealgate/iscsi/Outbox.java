package io.sealgate.iscsi;

import com.google.common.collect.EvictingQueue;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.sealgate.iscsi.pdu.Digests;
import io.sealgate.iscsi.pdu.Pdu;
import io.sealgate.iscsi.pdu.PduEncoder;
import io.sealgate.iscsi.pdu.RejectReason;
import io.sealgate.iscsi.pdu.Response;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.function.BooleanSupplier;

/**
 * The only way out of a connection. It numbers PDUs, asks whether each may still leave, and flushes
 * once for all that became ready in one turn of the event loop.
 */
final class Outbox {
  /** Past this much in answers that the initiator has not read, its requests are not read. */
  private static final int MOST_UNREAD_BYTES = 64 << 10;

  /** Several windows of commands. Only an initiator that acknowledges nothing gets past it. */
  private static final int MOST_UNHEARD = 1024;

  /** PDUs that are made one at a time, as the socket has room for them. */
  interface Reply {
    Response next();

    boolean hasNext();

    /** Called once, when the socket has taken the last PDU or never will. */
    void done();

    /** What to tell once the initiator has acknowledged the status, if that matters. */
    default Optional<Runnable> whenHeard() {
      return Optional.empty();
    }
  }

  private record Unheard(int statSn, Runnable whenHeard) {}

  private final Channel channel;
  private final Link link;
  private final CommandWindow window;
  private final Queue<Reply> replies = new ArrayDeque<>();
  private final Queue<Unheard> unheard = EvictingQueue.create(MOST_UNHEARD);
  private PduEncoder encoder;
  private BooleanSupplier mayReply = () -> true;
  private int statSn;
  private boolean flushIsPosted;
  private boolean closing;
  private int unreadBytes;
  private int unsentPdus;
  private long progressNanos;

  Outbox(Channel channel, Link link, CommandWindow window) {
    this.channel = channel;
    this.link = link;
    this.window = window;
    encoder = new PduEncoder(channel.alloc(), Digests.NONE);
  }

  void useDigests(Digests digests) {
    encoder = new PduEncoder(channel.alloc(), digests);
  }

  void askBeforeEachPdu(BooleanSupplier mayReply) {
    this.mayReply = mayReply;
  }

  /** False once nothing more will be sent. */
  boolean isOpen() {
    return !closing && link.isOpen();
  }

  /** Sends ahead of the replies that wait, so that a ping is not held up by read data. */
  void send(Response response) {
    sendNow(response, () -> {});
  }

  void reject(Pdu refused, RejectReason reason) {
    send(Response.reject(refused, reason));
  }

  void sendAndClose(Response response) {
    sendNow(response, link::close);
    closing = true;
    discardReplies();
  }

  /** Sends after the replies that wait. */
  void enqueue(Reply reply) {
    if (isOpen()) {
      replies.add(reply);
      postFlush();
    } else {
      reply.done();
    }
  }

  /** To be called when the socket has room again. */
  void resume() {
    if (!replies.isEmpty()) {
      postFlush();
    }
  }

  void acknowledge(int expStatSn) {
    while (!unheard.isEmpty() && expStatSn - unheard.element().statSn() > 0) {
      unheard.remove().whenHeard().run();
    }
  }

  void discardReplies() {
    while (!replies.isEmpty()) {
      replies.remove().done();
    }
  }

  /** Whether the socket has taken no PDU since then, though there was one to take. */
  boolean isStalledSince(long nanos) {
    return unsentPdus > 0 && progressNanos - nanos < 0;
  }

  private void sendNow(Response response, Runnable then) {
    if (!mayWrite()) {
      return;
    }
    ByteBuf encoded = encode(response);
    int bytes = encoded.readableBytes();
    countUnread(bytes);
    write(
        encoded,
        () -> {
          countUnread(-bytes);
          then.run();
        });
    postFlush();
  }

  private void countUnread(int change) {
    unreadBytes += change;
    if (link.isOpen()) {
      channel.config().setAutoRead(unreadBytes <= MOST_UNREAD_BYTES);
    }
  }

  private void postFlush() {
    if (!flushIsPosted) {
      flushIsPosted = link.post(this::flush);
    }
  }

  private void flush() {
    flushIsPosted = false;
    while (!replies.isEmpty() && channel.isWritable() && mayWrite()) {
      Reply reply = replies.element();
      ByteBuf encoded = encode(reply.next());
      if (!reply.hasNext()) {
        reply.whenHeard().ifPresent(tell -> unheard.add(new Unheard(statSn - 1, tell)));
      }
      write(encoded, reply.hasNext() ? () -> {} : replies.remove()::done);
    }
    channel.flush();
  }

  private boolean mayWrite() {
    if (isOpen() && !mayReply.getAsBoolean()) {
      link.drop("this gateway may no longer serve the volume");
    }
    return isOpen();
  }

  private ByteBuf encode(Response response) {
    ByteBuf encoded = encoder.encode(response, statSn, window.expCmdSn(), window.advertise());
    if (response.takesStatSn()) {
      statSn++;
    }
    return encoded;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The listener sees the outcome.
  private void write(ByteBuf encoded, Runnable then) {
    if (unsentPdus++ == 0) {
      progressNanos = System.nanoTime();
    }
    channel
        .write(encoded)
        .addListener(written -> {
          unsentPdus--;
          progressNanos = System.nanoTime();
          if (!written.isSuccess()) {
            link.fail(written.cause());
          }
          then.run();
        });
  }
}
