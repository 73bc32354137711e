package io.sealgate.gateway.metadata;

import io.grpc.ChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.AbstractStub;
import io.sealgate.contract.BlockVolumesGrpc;
import io.sealgate.contract.BlockVolumesGrpc.BlockVolumesBlockingStub;
import io.sealgate.contract.MetadataGrpc;
import io.sealgate.contract.MetadataGrpc.MetadataBlockingStub;
import io.sealgate.contract.ReportingGrpc;
import io.sealgate.contract.ReportingGrpc.ReportingBlockingStub;
import io.sealgate.contract.RewritesGrpc;
import io.sealgate.contract.RewritesGrpc.RewritesBlockingStub;
import io.sealgate.contract.TimingGrpc;
import io.sealgate.contract.TimingGrpc.TimingBlockingStub;
import io.sealgate.contract.TracesGrpc;
import io.sealgate.contract.TracesGrpc.TracesBlockingStub;
import io.sealgate.engine.UnavailableException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls the metadata service, each call within a deadline. Thread-safe. */
public final class MetadataClient implements AutoCloseable {
  /** How long a request waits for a service that is connected but silent. */
  private static final Duration DEADLINE = Duration.ofSeconds(10);

  private static final int MAX_MESSAGE_BYTES = 16 << 20;
  private static final Duration AWAIT_PAUSE = Duration.ofMillis(200);
  private static final int ATTEMPTS_PER_LOG_LINE = 150;
  private static final Logger LOG = LoggerFactory.getLogger(MetadataClient.class);

  private final long reporterId = new SecureRandom().nextLong();
  private final ManagedChannel channel;
  private final MetadataBlockingStub stub;
  private final BlockVolumesBlockingStub volumesStub;
  private final RewritesBlockingStub rewritesStub;
  private final ReportingBlockingStub reportingStub;

  /** Takes over the channel. */
  public MetadataClient(ManagedChannel channel) {
    this.channel = channel;
    this.stub = MetadataGrpc.newBlockingStub(channel);
    this.rewritesStub = RewritesGrpc.newBlockingStub(channel);
    this.volumesStub = BlockVolumesGrpc.newBlockingStub(channel);
    this.reportingStub = ReportingGrpc.newBlockingStub(channel);
  }

  /** Uses mutual TLS. Connects at the first call, and again whenever the connection is lost. */
  public static MetadataClient to(String hostAndPort, Path tlsFolder) throws IOException {
    ChannelCredentials credentials =
        TlsChannelCredentials.newBuilder()
            .trustManager(tlsFolder.resolve("ca.crt").toFile())
            .keyManager(
                tlsFolder.resolve("tls.crt").toFile(), tlsFolder.resolve("tls.key").toFile())
            .build();
    return new MetadataClient(
        NettyChannelBuilder.forTarget("dns:///" + hostAndPort, credentials)
            .maxInboundMessageSize(MAX_MESSAGE_BYTES)
            .keepAliveTime(10, TimeUnit.SECONDS)
            .keepAliveTimeout(20, TimeUnit.SECONDS)
            .disableServiceConfigLookUp()
            .disableRetry()
            .directExecutor()
            .build());
  }

  /** The name under which the service calls on this run of the gateway. */
  public long reporterId() {
    return reporterId;
  }

  /** Makes one attempt. The cause of a failure is the gRPC exception. */
  public <T> T call(Function<MetadataBlockingStub, T> rpc) throws UnavailableException {
    return attempt(stub, rpc);
  }

  /** As {@link #call}, for rewrites. */
  public <T> T callRewrites(Function<RewritesBlockingStub, T> rpc) throws UnavailableException {
    return attempt(rewritesStub, rpc);
  }

  /** As {@link #call}, for block volumes. */
  public <T> T callVolumes(Function<BlockVolumesBlockingStub, T> rpc) throws UnavailableException {
    return attempt(volumesStub, rpc);
  }

  /** As {@link #call}, for workloads. */
  public <T> T callReporting(Function<ReportingBlockingStub, T> rpc) throws UnavailableException {
    return attempt(reportingStub, rpc);
  }

  /** As {@link #call}, for traces. */
  public <T> T callTraces(Function<TracesBlockingStub, T> rpc) throws UnavailableException {
    return attempt(TracesGrpc.newBlockingStub(channel), rpc);
  }

  /** As {@link #call}, for the schemes' costs. */
  public <T> T callTiming(Function<TimingBlockingStub, T> rpc) throws UnavailableException {
    return attempt(TimingGrpc.newBlockingStub(channel), rpc);
  }

  private static <S extends AbstractStub<S>, T> T attempt(S stub, Function<S, T> rpc)
      throws UnavailableException {
    try {
      return rpc.apply(stub.withDeadlineAfter(DEADLINE));
    } catch (StatusRuntimeException e) {
      throw new UnavailableException(
          "the metadata service is unavailable (" + e.getStatus().getCode() + ")", e);
    }
  }

  /** Repeats a call that is safe to repeat until it is answered. */
  public <T> T await(Function<MetadataBlockingStub, T> rpc) throws InterruptedException {
    for (int attempt = 0; ; attempt++) {
      try {
        return call(rpc);
      } catch (UnavailableException e) {
        if (attempt % ATTEMPTS_PER_LOG_LINE == 0) {
          LOG.info("Waiting for the metadata service: {}", rootMessage(e));
        }
        Thread.sleep(AWAIT_PAUSE);
        reconnectSoon();
      }
    }
  }

  private static String rootMessage(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? String.valueOf(failure.getMessage()) : rootMessage(cause);
  }

  /** Tries to connect now: left alone, gRPC waits up to two minutes between attempts. */
  public void reconnectSoon() {
    channel.resetConnectBackoff();
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }
}
