package io.sealgate.iscsi;

import io.netty.buffer.ByteBufAllocator;
import io.sealgate.iscsi.login.Parameters;
import io.sealgate.iscsi.pdu.Pdu;

/** What the parts of one logged-in connection share. */
final class Connection {
  private final Portal portal;
  private final Link link;
  private final ByteBufAllocator allocator;
  private final CommandWindow window;
  private final Outbox outbox;
  private final Parameters parameters;
  private int sendSegmentBytes;
  private int lastTransferTag;

  Connection(
      Portal portal,
      Link link,
      ByteBufAllocator allocator,
      CommandWindow window,
      Outbox outbox,
      Parameters parameters) {
    this.portal = portal;
    this.link = link;
    this.allocator = allocator;
    this.window = window;
    this.outbox = outbox;
    this.parameters = parameters;
    sendSegmentBytes = parameters.sendSegmentBytes();
  }

  Portal portal() {
    return portal;
  }

  Link link() {
    return link;
  }

  ByteBufAllocator allocator() {
    return allocator;
  }

  CommandWindow window() {
    return window;
  }

  Outbox outbox() {
    return outbox;
  }

  Parameters parameters() {
    return parameters;
  }

  /** The one parameter that an initiator may declare again after its login. */
  int sendSegmentBytes() {
    return sendSegmentBytes;
  }

  void setSendSegmentBytes(int bytes) {
    sendSegmentBytes = bytes;
  }

  /** Not soon used again, so late data for an aborted task is never taken for another's. */
  int newTransferTag() {
    do {
      lastTransferTag++;
    } while (lastTransferTag == Pdu.NO_TAG);
    return lastTransferTag;
  }
}
