package io.sealgate.gateway.http;

import static java.util.Objects.requireNonNullElse;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.GlobalEventExecutor;
import io.sealgate.buffers.WipingAllocator;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Listens on one address, and runs each request on a worker thread. */
public final class HttpServer implements AutoCloseable {
  private static final int LONGEST_REQUEST_LINE_BYTES = 16 << 10;
  private static final int LARGEST_HEADERS_BYTES = 16 << 10;

  /** This many connections past the limit get a refusal that says so. Any more are closed. */
  private static final int SURPLUS_CONNECTIONS = 256;

  private static final Duration SURPLUS_TIMEOUT = Duration.ofSeconds(10);

  /**
   * What requests share, as {@link RequestMemory} and {@link Windows} explain.
   *
   * @param patience how long a request waits for its first turn. It waits half as long to hold
   *     memory, and may displace a client that has been silent for a fifth
   */
  public record Memory(long workingBytes, long heldBytes, long windowBytes, Duration patience) {}

  /**
   * What the server takes on.
   *
   * @param requests past this many running, requests are refused as {@link Fault#OVERLOADED}
   * @param connections past this many open, new ones are refused as {@link
   *     Fault#TOO_MANY_CONNECTIONS}
   * @param timeout for an idle connection, a request's head, and a stall in either body
   * @param patienceAtStop how long running requests have to finish
   */
  public record Limits(
      int requests, int connections, Memory memory, Duration timeout, Duration patienceAtStop) {}

  private final EventLoopGroup loops;
  private final Workers workers;
  private final ChannelGroup connections = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
  private final Semaphore places;
  private final Semaphore surplusPlaces = new Semaphore(SURPLUS_CONNECTIONS);
  private final Channel listener;
  private final Duration patienceAtStop;
  private volatile boolean draining;

  /**
   * Starts serving.
   *
   * @throws IOException with one sentence for the operator
   */
  public HttpServer(
      InetSocketAddress address, @Nullable SslContext tls, Limits limits, HttpHandler handler)
      throws IOException {
    boolean epoll = Epoll.isAvailable();
    patienceAtStop = limits.patienceAtStop();
    places = new Semaphore(limits.connections());
    workers = new Workers(limits.requests(), limits.memory());
    loops =
        new MultiThreadIoEventLoopGroup(
            Runtime.getRuntime().availableProcessors(),
            new DefaultThreadFactory("http-loop"),
            epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loops)
            .channel(epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
            .option(ChannelOption.SO_REUSEADDR, true)
            .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
            .childOption(ChannelOption.ALLOCATOR, WipingAllocator.DEFAULT)
            .childOption(ChannelOption.RECVBUF_ALLOCATOR, new ReadSizes(workers.windows()))
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    accept(channel, tls, limits, handler);
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      stopLoops();
      // The native transport puts the system call and its error number before the reason.
      String message = requireNonNullElse(bound.cause().getMessage(), "unknown host");
      String reason = message.substring(message.lastIndexOf(':') + 1).trim();
      throw new IOException(
          "cannot listen on port %d of %s: %s"
              .formatted(address.getPort(), address.getHostString(), reason),
          bound.cause());
    }
    listener = bound.channel();
  }

  public int port() {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  public long usedWorkingBytes() {
    return workers.memory().usedWorkingBytes();
  }

  public long heldBytes() {
    return workers.memory().heldBytes();
  }

  public long usedWindowBytes() {
    return workers.windows().usedBytes();
  }

  /**
   * Goes on serving, but has each client connect anew, and so perhaps elsewhere, after its reply.
   */
  public void drain() {
    draining = true;
  }

  /** Stops accepting, and waits a while for running requests. */
  @Override
  public void close() {
    if (loops.isShuttingDown()) {
      return;
    }
    drain();
    listener.close().awaitUninterruptibly();
    connections.forEach(c -> c.pipeline().fireUserEventTriggered(Connection.Event.SERVER_STOPPING));
    connections.newCloseFuture().awaitUninterruptibly(patienceAtStop.toMillis());
    connections.close().awaitUninterruptibly(250);
    workers.stop(Duration.ofMillis(250));
    stopLoops();
  }

  private void accept(
      SocketChannel channel, @Nullable SslContext tls, Limits limits, HttpHandler handler) {
    boolean surplus = !places.tryAcquire();
    Connection connection =
        new Connection(
            channel,
            handler,
            workers,
            surplus ? SURPLUS_TIMEOUT : limits.timeout(),
            () -> draining,
            surplus);
    if (surplus && !surplusPlaces.tryAcquire()) {
      connection.close();
      return;
    }
    channel.closeFuture().addListener(closed -> (surplus ? surplusPlaces : places).release());
    connections.add(channel);
    if (tls != null) {
      channel.pipeline().addLast(tls.newHandler(channel.alloc()));
    }
    HttpDecoderConfig decoding =
        new HttpDecoderConfig()
            .setHeadersFactory(new BoundedHeaders())
            .setTrailersFactory(new BoundedHeaders())
            .setMaxInitialLineLength(LONGEST_REQUEST_LINE_BYTES)
            .setMaxHeaderSize(LARGEST_HEADERS_BYTES)
            .setMaxChunkSize(ReadSizes.LARGEST_BYTES);
    channel
        .pipeline()
        .addLast(new HttpRequestDecoder(decoding), new HttpResponseEncoder(), connection);
  }

  private void stopLoops() {
    loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
