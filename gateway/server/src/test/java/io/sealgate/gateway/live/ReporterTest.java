package io.sealgate.gateway.live;

import static io.sealgate.gateway.live.LiveVolumesTest.read;
import static io.sealgate.gateway.live.LiveVolumesTest.volume;
import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.InsecureChannelCredentials;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.sealgate.contract.GetCredentialResponse;
import io.sealgate.contract.ReportingGrpc;
import io.sealgate.contract.SyncCall;
import io.sealgate.contract.User;
import io.sealgate.contract.WatchRequest;
import io.sealgate.contract.WatchResponse;
import io.sealgate.contract.WorkloadReport;
import io.sealgate.contract.WorkloadReportResponse;
import io.sealgate.gateway.access.Credential;
import io.sealgate.gateway.access.Credentials;
import io.sealgate.gateway.metadata.MetadataClient;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ReporterTest {
  private final BlockingQueue<StreamObserver<WatchResponse>> watches = new LinkedBlockingQueue<>();
  private final BlockingQueue<WorkloadReport> reports = new LinkedBlockingQueue<>();
  private final LiveVolumes volumes = new LiveVolumes();
  private final Credentials credentials =
      new Credentials(
          id ->
              GetCredentialResponse.newBuilder()
                  .setUser(User.newBuilder().setName(id))
                  .setValidMillis(1)
                  .build(),
          () -> 0);
  private volatile boolean losingReplies;
  private Server server;
  private MetadataClient client;
  private Reporter reporter;

  private final class Service extends ReportingGrpc.ReportingImplBase {
    @Override
    public void watch(WatchRequest request, StreamObserver<WatchResponse> reply) {
      if (request.getWithoutWaiting()) {
        answer(reply, WatchResponse.getDefaultInstance());
      } else {
        watches.add(reply);
      }
    }

    @Override
    public void report(WorkloadReport report, StreamObserver<WorkloadReportResponse> reply) {
      boolean lost = losingReplies;
      reports.add(report);
      if (lost) {
        reply.onError(Status.UNAVAILABLE.asException());
      } else {
        answer(reply, WorkloadReportResponse.getDefaultInstance());
      }
    }
  }

  @BeforeEach
  void start() throws Exception {
    InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    server = NettyServerBuilder.forAddress(loopback).addService(new Service()).build().start();
    client =
        new MetadataClient(
            NettyChannelBuilder.forAddress(
                    server.getListenSockets().getFirst(), InsecureChannelCredentials.create())
                .build());
    reporter = Reporter.start(client, volumes, credentials);
  }

  @AfterEach
  void stop() {
    reporter.close();
    client.close();
    server.shutdownNow();
  }

  @Test
  void anUnansweredReportIsRepeatedAsItWasAndLaterCountsWait() throws Exception {
    losingReplies = true;
    read(volumes, 1);
    answer(watches.take(), WatchResponse.getDefaultInstance());
    WorkloadReport first = reports.take();
    read(volumes, 1);
    read(volumes, 1);
    assertThat(reports.take()).isEqualTo(first);

    losingReplies = false;
    StreamObserver<WatchResponse> next = watches.take();
    assertThat(reports).allMatch(first::equals);
    reports.clear();
    answer(next, WatchResponse.getDefaultInstance());

    WorkloadReport second = reports.take();
    assertThat(second.getNumber()).isEqualTo(first.getNumber() + 1);
    assertThat(first.getWorkloadsOrThrow(1).getReads().getCount()).isEqualTo(1);
    assertThat(second.getWorkloadsOrThrow(1).getReads().getCount()).isEqualTo(2);
  }

  @Test
  void aCallIsAnsweredOnlyWithTheLastOfAllCounts() throws Exception {
    StreamObserver<WatchResponse> watch = watches.take();
    for (long id = 0; id < 600; id++) {
      read(volumes, id);
    }
    answer(
        watch,
        WatchResponse.newBuilder()
            .addCalls(SyncCall.newBuilder().setId(7).setVolumeId(1000))
            .addVolumes(volume(1000).toBuilder().setRevision(4))
            .addDeletedVolumeIds(0)
            .build());

    List<WorkloadReport> sent = List.of(reports.take(), reports.take());
    assertThat(sent).extracting(WorkloadReport::getWorkloadsCount).containsExactly(500, 99);
    assertThat(sent)
        .extracting(WorkloadReport::getAnswersMap)
        .containsExactly(Map.of(), Map.of(7L, true));
    assertThat(volumes.revisions()).containsEntry(1000L, 4L);
  }

  @Test
  void credentialsAreDroppedBeforeTheCallIsAnswered() throws Exception {
    StreamObserver<WatchResponse> watch = watches.take();
    Credential credential = credentials.find("ada").orElseThrow();
    credential.noteUse();
    assertThat(credential.isCurrent()).isTrue();

    answer(
        watch,
        WatchResponse.newBuilder()
            .addCalls(SyncCall.newBuilder().setId(7).setDropCredentials(true))
            .build());
    WorkloadReport report = reports.take();

    assertThat(credential.isCurrent()).isFalse();
    assertThat(report.getAnswersMap()).isEqualTo(Map.of(7L, true));
    assertThat(report.getUsedAccessKeyIdsList()).containsExactly("ada");
  }

  @Test
  void anIdleGatewayReportsOnlyThatItStops() throws Exception {
    answer(watches.take(), WatchResponse.getDefaultInstance());
    watches.take();
    read(volumes, 1);
    reporter.close();

    WorkloadReport last = reports.take();
    assertThat(last.getLast()).isTrue();
    assertThat(last.getNumber()).isEqualTo(1);
    assertThat(last.getWorkloadsMap()).containsOnlyKeys(1L);
  }

  private static <T> void answer(StreamObserver<T> reply, T message) {
    reply.onNext(message);
    reply.onCompleted();
  }
}
