package io.sealgate.gateway.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.ssl.SslHandler;
import io.sealgate.engine.Paced;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.time.Duration;

/** One request and its reply, for one thread. Its texts hold one byte in each character. */
public final class Exchange {
  /** What a handler keeps of a long body while it waits for more. */
  static final int LONG_BODY_BYTES = 192 << 10;

  private static final int LEAST_BODY_BYTES = 8 << 10;

  private final Connection connection;
  private final Channel channel;
  private final HttpRequest request;
  private final long contentLengthBytes;
  private final RequestBody body;
  private final SendWindow window;

  private final Windows windows;
  private final RequestMemory.Claim claim;
  private boolean holdsBody;
  private boolean awaitsContinue;
  private boolean replied;
  private int sentStatus;
  private long sentBytes;

  Exchange(
      Connection connection,
      Channel channel,
      HttpRequest request,
      Workers workers,
      Duration timeout) {
    this.connection = connection;
    this.channel = channel;
    this.request = request;
    boolean unknownLength =
        request.decoderResult().isFailure() || HttpUtil.isTransferEncodingChunked(request);
    contentLengthBytes = unknownLength ? -1 : HttpUtil.getContentLength(request, 0L);
    awaitsContinue = HttpUtil.is100ContinueExpected(request);
    windows = workers.windows();
    claim = workers.memory().new Claim();
    body = new RequestBody(contentLengthBytes == 0, windows, claim, timeout, connection::resume);
    window = new SendWindow(windows);
  }

  public HttpMethod method() {
    return request.method();
  }

  /** The path and query, as sent. */
  public String target() {
    return request.uri();
  }

  public HttpHeaders headers() {
    return request.headers();
  }

  public Peer peer() throws FaultException {
    if (!(channel.remoteAddress() instanceof InetSocketAddress remote)) {
      throw new FaultException(Fault.DISCONNECTED);
    }
    SslHandler tls = channel.pipeline().get(SslHandler.class);
    return new Peer(
        remote.getAddress(),
        tls == null ? "" : tls.engine().getSession().getProtocol().replace("TLSv", ""));
  }

  /** The body's length, or -1 if it comes in HTTP chunks. */
  public long contentLengthBytes() {
    return contentLengthBytes;
  }

  /**
   * Asks for the body, with {@code 100 Continue} if the client waits for that. Reads fail with a
   * {@link FaultException} if it is cut short, malformed or stalled.
   *
   * @throws FaultException if too many bodies are on their way already
   */
  public InputStream body() throws FaultException {
    if (!holdsBody && !body.hasArrived()) {
      holdsBody = true;
      boolean isLong = contentLengthBytes < 0 || contentLengthBytes > LONG_BODY_BYTES;
      claim.holdAhead(
          isLong
              ? LONG_BODY_BYTES
              : Math.min(LONG_BODY_BYTES, LEAST_BODY_BYTES + 2 * (int) contentLengthBytes));
    }
    if (awaitsContinue) {
      awaitsContinue = false;
      channel
          .writeAndFlush(
              new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE))
          .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }
    return body;
  }

  /**
   * Waits until the handler may use this much more memory than usual, which it may until it next
   * waits for the client.
   *
   * @throws FaultException if that takes too long
   */
  public void reserve(long extraBytes) throws FaultException {
    claim.takeTurn(extraBytes);
  }

  /** False until some of a reply has gone out; until then a failed reply may be replaced. */
  public boolean hasReplied() {
    return replied;
  }

  /** Zero unless a whole reply has been sent. */
  public int sentStatus() {
    return sentStatus;
  }

  /** The length of that reply's body. */
  public long sentBytes() {
    return sentBytes;
  }

  /**
   * Blocks only while a large body is ahead of the client. What the reply's body throws is passed
   * on; if some of it had gone out, the connection closes short of the Content-Length.
   */
  public void send(Reply reply) throws IOException {
    if (replied) {
      throw new IllegalStateException("a reply was already sent");
    }
    boolean keepAlive =
        HttpUtil.isKeepAlive(request)
            && !awaitsContinue
            && body.hasArrived()
            && connection.takesMoreRequests();
    boolean head = method().equals(HttpMethod.HEAD);
    ResponseStream stream =
        new ResponseStream(
            channel,
            window,
            windows,
            claim,
            reply.status(),
            framed(reply, keepAlive),
            head ? 0 : reply.lengthBytes());
    boolean finished = false;
    try {
      if (!head) {
        if (reply.body().heldBytes() > Paced.MOST_UNASKED_BYTES) {
          claim.hold(reply.body().heldBytes());
        }
        reply.body().writeTo(stream);
      }
      stream.finish(write -> connection.replied(keepAlive && write.isSuccess()));
      finished = true;
      sentStatus = reply.status().code();
      sentBytes = head ? 0 : reply.lengthBytes();
    } finally {
      reply.body().sent();
      if (!finished) {
        stream.abandon(write -> connection.replied(false));
      }
      replied = stream.hasStarted();
    }
  }

  private HttpHeaders framed(Reply reply, boolean keepAlive) {
    HttpHeaders headers = reply.headers().set(HttpHeaderNames.DATE, HttpDates.now());
    if (!reply.status().equals(HttpResponseStatus.NOT_MODIFIED)) {
      headers.set(HttpHeaderNames.CONTENT_LENGTH, Long.toString(reply.lengthBytes()));
    }
    if (!keepAlive) {
      headers.set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
    } else if (!request.protocolVersion().isKeepAliveDefault()) {
      headers.set(HttpHeaderNames.CONNECTION, HttpHeaderValues.KEEP_ALIVE);
    }
    return headers;
  }

  RequestBody incoming() {
    return body;
  }

  SendWindow outgoing() {
    return window;
  }

  /** Called once the handler is done, however that went. */
  void end() {
    claim.close();
    body.close();
    if (!replied) {
      connection.close();
    }
  }
}
