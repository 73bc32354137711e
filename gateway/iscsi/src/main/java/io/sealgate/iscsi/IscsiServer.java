package io.sealgate.iscsi;

import static java.util.Objects.requireNonNullElse;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.GlobalEventExecutor;
import io.sealgate.buffers.WipingAllocator;
import io.sealgate.iscsi.pdu.PduDecoder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Serves targets at one address. Thread-safe. */
public final class IscsiServer implements AutoCloseable {
  private static final int LARGEST_READ_BYTES = 256 << 10;
  private static final Duration PATIENCE_AT_STOP = Duration.ofSeconds(10);

  /** Low, so that read data is copied just before the socket takes it, and pings can pass it. */
  private static final WriteBufferWaterMark UNSENT_BYTES =
      new WriteBufferWaterMark(64 << 10, 192 << 10);

  private final Portal portal;
  private final EventLoopGroup loops;
  private final ChannelGroup connections =
      new DefaultChannelGroup(GlobalEventExecutor.INSTANCE, /* stayClosed= */ true);
  private final Channel listener;

  /**
   * Starts serving.
   *
   * @param transferBytes for the data of all running commands: at least twice the largest transfer
   * @param parkedBytes for the unsolicited data of those that wait to run
   * @throws IOException with one sentence for the operator
   */
  public static IscsiServer start(
      InetSocketAddress address, Targets targets, long transferBytes, long parkedBytes)
      throws IOException {
    return new IscsiServer(
        address, targets, Limits.within(transferBytes, parkedBytes), WipingAllocator.DEFAULT);
  }

  IscsiServer(InetSocketAddress address, Targets targets, Limits limits, ByteBufAllocator allocator)
      throws IOException {
    boolean epoll = Epoll.isAvailable();
    portal = Portal.of(targets, limits);
    loops =
        new MultiThreadIoEventLoopGroup(
            Runtime.getRuntime().availableProcessors(),
            new DefaultThreadFactory("iscsi-loop"),
            epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loops)
            .channel(epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
            .option(ChannelOption.SO_REUSEADDR, true)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(ChannelOption.ALLOCATOR, allocator)
            .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES)
            .childOption(
                ChannelOption.RECVBUF_ALLOCATOR,
                new AdaptiveRecvByteBufAllocator(8 << 10, 16 << 10, LARGEST_READ_BYTES))
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    accept(channel);
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      stopThreads();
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

  /**
   * Drops every connection, and waits until each session's tasks have ended and its admission is
   * closed. Initiators send again what was not answered. A session whose storage hangs is left to
   * end by itself after ten seconds.
   */
  @Override
  public void close() {
    if (loops.isShuttingDown()) {
      return;
    }
    listener.close().awaitUninterruptibly();
    connections.close().awaitUninterruptibly();
    portal.sessions().awaitEnd(PATIENCE_AT_STOP);
    stopThreads();
  }

  /** The data of all commands that is counted against the limits. */
  long heldBytes() {
    return transferBytes() + parkedBytes();
  }

  public long transferBytes() {
    return portal.transfers().usedBytes();
  }

  public long parkedBytes() {
    return portal.parking().usedBytes();
  }

  private void accept(SocketChannel channel) {
    PduDecoder decoder = new PduDecoder();
    channel.pipeline().addLast(decoder, new LoginPhase(portal, channel, decoder));
    connections.add(channel);
  }

  private void stopThreads() {
    portal.lookups().close();
    loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
