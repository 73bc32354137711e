package io.sealgate.iscsi;

import io.netty.channel.socket.SocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.Future;
import io.sealgate.iscsi.pdu.MalformedPduException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection as any thread may use it: to get onto its event loop, or to end it. Thread-safe. */
final class Link {
  private static final Logger LOG = LoggerFactory.getLogger(Link.class);

  private final SocketChannel channel;
  private final InetSocketAddress peer;

  Link(SocketChannel channel) {
    this.channel = channel;
    peer = channel.remoteAddress();
  }

  InetAddress host() {
    return peer.getAddress();
  }

  /** The address that the connection arrived at. */
  String localAddress() {
    return NetUtil.toSocketAddressString(channel.localAddress());
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  /**
   * Runs a step on the event loop, never within this call. A step that throws ends the connection.
   *
   * @return false if the server has stopped, and the step will not run
   */
  boolean post(Runnable step) {
    try {
      channel.eventLoop().execute(() -> guarded(step));
      return true;
    } catch (RejectedExecutionException stopped) {
      return false;
    }
  }

  /** Posts a step once a future is complete. A failure ends the connection. */
  <T> void after(CompletableFuture<T> future, Consumer<T> step) {
    after(future, step, this::fail);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Both of its outcomes are handled.
  <T> void after(CompletableFuture<T> future, Consumer<T> step, Consumer<Throwable> onFailure) {
    future.whenComplete((value, failure) -> {
      if (failure == null) {
        post(() -> step.accept(value));
      } else {
        Throwable cause = failure.getCause();
        Throwable real = failure instanceof CompletionException && cause != null ? cause : failure;
        post(() -> onFailure.accept(real));
      }
    });
  }

  /** Runs a step after a delay, unless the connection has closed by then. */
  Future<?> schedule(Duration delay, Runnable step) {
    return channel
        .eventLoop()
        .schedule(
            () -> {
              if (isOpen()) {
                guarded(step);
              }
            },
            delay.toNanos(),
            TimeUnit.NANOSECONDS);
  }

  /** Runs a step on the event loop once the connection has closed. */
  @SuppressWarnings("FutureReturnValueIgnored") // Closing does not fail.
  void onClose(Runnable step) {
    channel.closeFuture().addListener(closed -> guarded(step));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Closing does not fail.
  void close() {
    if (isOpen()) {
      channel.close();
    }
  }

  /** Tells the operator why the connection is about to close. */
  void note(String reason) {
    LOG.info("Closing the iSCSI connection from {}: {}", this, reason);
  }

  /** Closes, and tells the operator why. */
  void drop(String reason) {
    if (isOpen()) {
      note(reason);
      close();
    }
  }

  void fail(Throwable cause) {
    if (cause instanceof MalformedPduException) {
      drop(String.valueOf(cause.getMessage()));
    } else if (cause instanceof IOException) {
      LOG.debug("Lost the iSCSI connection from {}", this, cause);
    } else {
      LOG.error("The iSCSI connection from {} failed", this, cause);
    }
    close();
  }

  @Override
  public String toString() {
    return NetUtil.toSocketAddressString(peer);
  }

  private void guarded(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | OutOfMemoryError e) {
      fail(e);
    }
  }
}
