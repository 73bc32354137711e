package io.sealgate.gateway.metadata;

import io.grpc.Channel;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettySslContextChannelCredentials;
import io.grpc.stub.AbstractStub;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Metrics;
import io.netty.handler.ssl.SslContext;
import io.sealgate.contract.MetadataGrpc;
import io.sealgate.contract.MetadataGrpc.MetadataBlockingStub;
import io.sealgate.contract.MirrorsGrpc;
import io.sealgate.contract.MirrorsGrpc.MirrorsBlockingStub;
import io.sealgate.engine.UnavailableException;
import io.sealgate.tls.RenewingContext;
import io.sealgate.tls.WatchedIdentity;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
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

  /** Of a name's several addresses, a new connection must not always try the same one first. */
  private static final Map<String, ?> ANY_ADDRESS =
      Map.of(
          "loadBalancingConfig", List.of(Map.of("pick_first", Map.of("shuffleAddressList", true))));

  private static final Meter.MeterProvider<Counter> FAILED_CALLS =
      Counter.builder("sealgate.metadata.call.failures")
          .description("Calls to the metadata service that failed, by gRPC status")
          .withRegistry(Metrics.globalRegistry);

  private final long reporterId = new SecureRandom().nextLong();
  private final ManagedChannel channel;
  private final MetadataBlockingStub stub;

  /** Takes over the channel. */
  public MetadataClient(ManagedChannel channel) {
    // A series that first appears with a count shows no increase.
    FAILED_CALLS.withTag("code", Status.Code.UNAVAILABLE.name());
    this.channel = channel;
    this.stub = MetadataGrpc.newBlockingStub(channel);
  }

  /** Uses mutual TLS. Connects at the first call, and again whenever the connection is lost. */
  public static MetadataClient to(String hostAndPort, WatchedIdentity identity) throws IOException {
    SslContext tls =
        RenewingContext.of(
            identity,
            next ->
                GrpcSslContexts.forClient()
                    .trustManager(next.authorities())
                    .keyManager(next.key(), next.chain())
                    .build());
    MetadataClient client =
        new MetadataClient(
            NettyChannelBuilder.forTarget(
                    "dns:///" + hostAndPort, NettySslContextChannelCredentials.create(tls))
                .maxInboundMessageSize(MAX_MESSAGE_BYTES)
                .keepAliveTime(10, TimeUnit.SECONDS)
                .keepAliveTimeout(20, TimeUnit.SECONDS)
                .disableServiceConfigLookUp()
                .defaultServiceConfig(ANY_ADDRESS)
                .disableRetry()
                .directExecutor()
                .build());
    // The service judges a connection by the certificate that it began with, which may be revoked.
    identity.follow(next -> client.reconnectAfresh());
    return client;
  }

  /** The name under which the service calls on this run of the gateway. */
  public long reporterId() {
    return reporterId;
  }

  /** Makes one attempt. The cause of a failure is the gRPC exception. */
  public <T> T call(Function<MetadataBlockingStub, T> rpc) throws UnavailableException {
    return attempt(stub, rpc);
  }

  /** As {@link #call(Function)}, for another of the contract's services. */
  public <S extends AbstractStub<S>, T> T call(Function<Channel, S> service, Function<S, T> rpc)
      throws UnavailableException {
    return attempt(service.apply(channel), rpc);
  }

  private static <S extends AbstractStub<S>, T> T attempt(S stub, Function<S, T> rpc)
      throws UnavailableException {
    try {
      return rpc.apply(stub.withDeadlineAfter(DEADLINE));
    } catch (StatusRuntimeException e) {
      FAILED_CALLS.withTag("code", e.getStatus().getCode().name()).increment();
      throw new UnavailableException(
          "the metadata service is unavailable (" + e.getStatus().getCode() + ")", e);
    }
  }

  /** Repeats a call that is safe to repeat until it is answered. */
  public <T> T await(Function<MetadataBlockingStub, T> rpc) throws InterruptedException {
    return await(stub, rpc);
  }

  /** As {@link #await}, for backends. */
  public <T> T awaitMirrors(Function<MirrorsBlockingStub, T> rpc) throws InterruptedException {
    return await(MirrorsGrpc.newBlockingStub(channel), rpc);
  }

  private <S extends AbstractStub<S>, T> T await(S service, Function<S, T> rpc)
      throws InterruptedException {
    for (int attempt = 0; ; attempt++) {
      try {
        return attempt(service, rpc);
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

  /** Lets running calls finish, and makes later ones on a new connection. */
  public void reconnectAfresh() {
    channel.enterIdle();
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }
}
