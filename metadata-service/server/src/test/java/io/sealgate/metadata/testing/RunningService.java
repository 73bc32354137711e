package io.sealgate.metadata.testing;

import com.google.protobuf.ByteString;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import io.sealgate.contract.BlockVolumesGrpc;
import io.sealgate.contract.CheckpointingGrpc;
import io.sealgate.contract.ClaimGarbageRequest;
import io.sealgate.contract.ConfirmDeletedRequest;
import io.sealgate.contract.CreateVolumeRequest;
import io.sealgate.contract.HeartbeatRequest;
import io.sealgate.contract.HeartbeatResponse;
import io.sealgate.contract.Lease;
import io.sealgate.contract.MetadataGrpc;
import io.sealgate.contract.MetadataGrpc.MetadataBlockingStub;
import io.sealgate.contract.MirrorsGrpc;
import io.sealgate.contract.ReportingGrpc;
import io.sealgate.contract.RewritesGrpc;
import io.sealgate.contract.ScrubsGrpc;
import io.sealgate.metadata.MetadataService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.springframework.context.ConfigurableApplicationContext;

/** The service in this JVM, with clients for both of its ports. */
public final class RunningService implements AutoCloseable {
  private static final AtomicLong VOLUMES = new AtomicLong();

  private final ConfigurableApplicationContext context;
  private final Properties ready;
  private final ManagedChannel channel;
  private final AdminClient admin;

  public RunningService(Site site) throws IOException {
    this(site, Map.of());
  }

  public RunningService(Site site, Map<String, String> changes) throws IOException {
    context = MetadataService.start(site.arguments(changes).toArray(String[]::new));
    ready = site.readReadyFile();
    Path tls = site.gatewayTls();
    channel =
        connect(
            TlsChannelCredentials.newBuilder()
                .trustManager(tls.resolve("ca.crt").toFile())
                .keyManager(tls.resolve("tls.crt").toFile(), tls.resolve("tls.key").toFile())
                .build());
    admin = new AdminClient(ready("adminPort"), "Bearer " + ready("token"));
  }

  public String ready(String key) {
    return ready.getProperty(key);
  }

  public ManagedChannel connect(ChannelCredentials credentials) {
    return Grpc.newChannelBuilderForAddress(
            "127.0.0.1", Integer.parseInt(ready("grpcPort")), credentials)
        .proxyDetector(address -> null)
        .maxInboundMessageSize(16 << 20)
        .build();
  }

  public MetadataBlockingStub rpc() {
    return MetadataGrpc.newBlockingStub(channel).withDeadlineAfter(1, TimeUnit.MINUTES);
  }

  public BlockVolumesGrpc.BlockVolumesBlockingStub blocks() {
    return BlockVolumesGrpc.newBlockingStub(channel).withDeadlineAfter(1, TimeUnit.MINUTES);
  }

  public ReportingGrpc.ReportingBlockingStub reporting() {
    return ReportingGrpc.newBlockingStub(channel).withDeadlineAfter(1, TimeUnit.MINUTES);
  }

  public <T> T component(Class<T> type) {
    return context.getBean(type);
  }

  public <T> List<T> components(Class<T> type) {
    return List.copyOf(context.getBeansOfType(type).values());
  }

  public RewritesGrpc.RewritesBlockingStub rewrites() {
    return RewritesGrpc.newBlockingStub(channel).withDeadlineAfter(1, TimeUnit.MINUTES);
  }

  public MirrorsGrpc.MirrorsBlockingStub mirrors() {
    return MirrorsGrpc.newBlockingStub(rpc().getChannel());
  }

  public ScrubsGrpc.ScrubsBlockingStub scrubs() {
    return ScrubsGrpc.newBlockingStub(rpc().getChannel());
  }

  public CheckpointingGrpc.CheckpointingBlockingStub checkpointing() {
    return CheckpointingGrpc.newBlockingStub(rpc().getChannel());
  }

  public AdminClient admin() {
    return admin;
  }

  /** The service's own connection pool. */
  public DataSource pool() {
    return context.getBean(DataSource.class);
  }

  public TestWriter newWriter() {
    return new TestWriter(this);
  }

  public TestVolume newVolume() {
    CreateVolumeRequest request =
        CreateVolumeRequest.newBuilder()
            .setName("volume-" + VOLUMES.incrementAndGet())
            .setOwner("admin")
            .build();
    return new TestVolume(this, rpc().createVolume(request).getVolume());
  }

  /** The fields, such as {@code 'chap':false}, are added to the request. */
  public TestDisk newDisk(String... fields) {
    return new TestDisk(this, "disk-" + VOLUMES.incrementAndGet(), List.of(fields));
  }

  public HeartbeatResponse heartbeat(long gateway, String portal, Lease... leases) {
    return blocks()
        .heartbeat(
            HeartbeatRequest.newBuilder()
                .setGateway(gateway)
                .setPortal(portal)
                .addAllLeases(List.of(leases))
                .build());
  }

  /** Claims and confirms until nothing is left. */
  public Set<ByteString> collectGarbage() {
    Set<ByteString> freed = new HashSet<>();
    for (List<ByteString> claimed = claim(); !claimed.isEmpty(); claimed = claim()) {
      freed.addAll(claimed);
      rpc().confirmDeleted(ConfirmDeletedRequest.newBuilder().addAllBlobs(claimed).build());
    }
    return freed;
  }

  public List<ByteString> claim() {
    return rpc()
        .claimGarbage(ClaimGarbageRequest.newBuilder().setLimit(1000).build())
        .getBlobsList();
  }

  @Override
  public void close() {
    channel.shutdownNow();
    context.close();
  }
}
