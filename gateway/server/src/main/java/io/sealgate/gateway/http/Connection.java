package io.sealgate.gateway.http;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.ScheduledFuture;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one client's requests, one at a time and in order. All state belongs to the event loop.
 *
 * <p>The next request starts only when the socket has taken the last reply, and the socket is not
 * read while a request waits or a body is ahead of its handler. That bounds a connection's memory.
 */
final class Connection extends ChannelInboundHandlerAdapter {
  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
  private static final int MOST_WAITING_LINES = 1024;

  /**
   * The kernel would otherwise take megabytes for each stalled client, and take long to drain them.
   */
  private static final long CROWDED_UNSENT_BYTES = 128 << 10;

  enum Event {
    /** Close as soon as no request is running. */
    SERVER_STOPPING
  }

  private final SocketChannel channel;
  private final HttpHandler handler;
  private final Workers workers;
  private final Duration timeout;
  private final BooleanSupplier draining;
  private final boolean surplus;

  private final ArrayDeque<HttpObject> waiting = new ArrayDeque<>(2);
  private @Nullable Exchange current;
  private long idleSinceNanos = System.nanoTime();
  private int waitingLines;
  private boolean inputEnded;
  private boolean overflowed;
  private boolean stopping;
  private boolean lingering;
  private boolean crowded;

  /** A {@code surplus} connection is only there to be told so. */
  Connection(
      SocketChannel channel,
      HttpHandler handler,
      Workers workers,
      Duration timeout,
      BooleanSupplier draining,
      boolean surplus) {
    this.surplus = surplus;
    this.draining = draining;
    this.channel = channel;
    this.handler = handler;
    this.workers = workers;
    this.timeout = timeout;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    long periodNanos = timeout.toNanos() / 4;
    ScheduledFuture<?> watch =
        context
            .executor()
            .scheduleWithFixedDelay(
                this::closeIfQuiet, periodNanos, periodNanos, TimeUnit.NANOSECONDS);
    channel.closeFuture().addListener(closed -> watch.cancel(false));
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (message instanceof HttpRequest request) {
      waitingLines = (waiting.isEmpty() ? 0 : waitingLines) + 1 + request.headers().size();
      // A client that pipelines this deeply resends whatever a closed connection left unanswered.
      overflowed |= waitingLines > MOST_WAITING_LINES;
    }
    if (lingering || overflowed || !(message instanceof HttpObject http)) {
      ReferenceCountUtil.release(message);
      return;
    }
    waiting.add(http);
    advance();
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    if (current != null) {
      current.incoming().wake();
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      inputEnded = true;
      advance();
    } else if (event == Event.SERVER_STOPPING) {
      stopping = true;
      if (current == null && !lingering) {
        close();
      }
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    dropWaiting();
    if (current != null) {
      current.incoming().fail(Fault.DISCONNECTED);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    // Resets and failed handshakes are routine, and their messages may quote the client.
    if (!(cause instanceof IOException || cause.getCause() instanceof IOException)) {
      LOG.warn("Closing a connection after a {}", cause.getClass().getName());
    }
    close();
  }

  /** For any thread. */
  boolean takesMoreRequests() {
    return !draining.getAsBoolean();
  }

  /** For any thread: the running request's body has room again. */
  void resume() {
    channel.eventLoop().execute(this::updateReading);
  }

  /** For any thread. */
  void close() {
    channel.close().addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
  }

  /** The socket has taken all that there will be of the running request's reply. */
  void replied(boolean keepAlive) {
    current = null;
    idleSinceNanos = System.nanoTime();
    if (!keepAlive || stopping || (overflowed && waiting.isEmpty())) {
      linger();
    }
    advance();
    if (current != null) {
      current.incoming().wake();
    }
  }

  private void advance() {
    while (!waiting.isEmpty() && (current == null || !(waiting.peek() instanceof HttpRequest))) {
      HttpObject message = waiting.remove();
      if (message instanceof HttpRequest request) {
        begin(request);
      }
      if (message instanceof HttpContent content) {
        deliver(content);
      }
    }
    if (inputEnded && waiting.isEmpty()) {
      if (current == null) {
        close();
      } else {
        current.incoming().fail(Fault.INCOMPLETE_BODY);
      }
    }
    updateReading();
  }

  private void begin(HttpRequest request) {
    Exchange exchange = new Exchange(this, channel, request, workers, timeout);
    current = exchange;
    limitUnsent();
    Fault fault = surplus ? Fault.TOO_MANY_CONNECTIONS : faultOf(request);
    if (fault != null) {
      refuse(exchange, fault);
    } else if (!workers.tryRun(() -> handle(exchange))) {
      refuse(exchange, Fault.OVERLOADED);
    }
  }

  private void limitUnsent() {
    if (crowded != workers.windows().areCrowded()) {
      crowded = !crowded;
      if (channel instanceof EpollSocketChannel epoll && epoll.isOpen()) {
        // Zero brings back the system's default.
        epoll.config().setTcpNotSentLowAt(crowded ? CROWDED_UNSENT_BYTES : 0);
      }
    }
  }

  private static @Nullable Fault faultOf(HttpRequest request) {
    Throwable cause = request.decoderResult().cause();
    if (cause != null) {
      return cause instanceof TooLongFrameException ? Fault.HEAD_TOO_LARGE : Fault.MALFORMED;
    }
    // Any other coding would be stored as if it were the content.
    for (String coding : request.headers().getAll(HttpHeaderNames.TRANSFER_ENCODING)) {
      if (!HttpHeaderValues.CHUNKED.contentEqualsIgnoreCase(coding)) {
        return Fault.MALFORMED;
      }
    }
    return null;
  }

  private void handle(Exchange exchange) {
    try {
      exchange.reserve(0);
      handler.handle(exchange);
    } catch (FaultException e) {
      refuse(exchange, e.fault());
    } finally {
      exchange.end();
    }
  }

  private void refuse(Exchange exchange, Fault fault) {
    exchange.headers().set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    try {
      exchange.send(handler.refusal(fault));
    } catch (IOException e) {
      LOG.warn("Could not refuse a request", e);
    } finally {
      exchange.end();
    }
  }

  private void deliver(HttpContent content) {
    if (current == null) {
      content.release();
      return;
    }
    if (content.decoderResult().isFailure()) {
      current.incoming().fail(Fault.MALFORMED);
    }
    current.incoming().offer(content.content(), content instanceof LastHttpContent);
  }

  private void updateReading() {
    boolean wanted = waiting.isEmpty() && (current == null || !current.incoming().isFull());
    if (wanted != channel.config().isAutoRead()) {
      channel.config().setAutoRead(wanted);
    }
  }

  /**
   * Closing a socket that has unread input resets it, and the client may lose the reply. So end the
   * output only, and drop the input until the client closes too (RFC 9112, section 9.6).
   */
  private void linger() {
    lingering = true;
    dropWaiting();
    if (channel.isActive()) {
      channel.pipeline().addFirst(new Discard());
      channel.shutdownOutput().addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }
  }

  private void dropWaiting() {
    waiting.forEach(ReferenceCountUtil::release);
    waiting.clear();
  }

  private void closeIfQuiet() {
    if (current == null
        ? System.nanoTime() - idleSinceNanos > timeout.toNanos()
        : current.outgoing().isStalled(timeout)) {
      close();
    }
  }

  private static final class Discard extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      ReferenceCountUtil.release(message);
    }
  }
}
