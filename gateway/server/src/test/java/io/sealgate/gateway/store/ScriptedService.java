package io.sealgate.gateway.store;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.sealgate.contract.ClaimGarbageRequest;
import io.sealgate.contract.ClaimGarbageResponse;
import io.sealgate.contract.CommitBatch;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.CommitOutcomes;
import io.sealgate.contract.ConfirmDeletedRequest;
import io.sealgate.contract.ConfirmDeletedResponse;
import io.sealgate.contract.GetVolumeKeyRequest;
import io.sealgate.contract.GetVolumeKeyResponse;
import io.sealgate.contract.LookupBatch;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.LookupResults;
import io.sealgate.contract.MetadataGrpc;
import io.sealgate.contract.OpenWriterRequest;
import io.sealgate.contract.OpenWriterResponse;
import io.sealgate.contract.ReadsReport;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.ReportDamageRequest;
import io.sealgate.contract.ReportDamageResponse;
import io.sealgate.contract.ReportReadsResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * A metadata service that records what it is told, and fails at moments that a real one will not.
 */
public final class ScriptedService extends MetadataGrpc.MetadataImplBase {

  final List<CommitBatch> batches = new CopyOnWriteArrayList<>();
  final List<ReportDamageRequest> damage = new CopyOnWriteArrayList<>();
  final List<ByteString> condemned = new CopyOnWriteArrayList<>();
  final AtomicLong writers = new AtomicLong();
  final AtomicLong claims = new AtomicLong();
  volatile Function<CommitBatch, Status> commitStatus = batch -> Status.OK;
  public volatile Status keyStatus = Status.OK;
  volatile Status damageStatus = Status.OK;
  volatile ReadsReport reads = ReadsReport.getDefaultInstance();
  volatile int mostCommits = Integer.MAX_VALUE;
  volatile boolean rootIsLive = true;
  volatile LookupResult found = LookupResult.getDefaultInstance();

  List<CommitBatch> batchesWithCommits() {
    return batches.stream().filter(batch -> batch.getCommitsCount() > 0).toList();
  }

  private static <T> void answer(StreamObserver<T> reply, Status status, T value) {
    if (status.isOk()) {
      reply.onNext(value);
      reply.onCompleted();
    } else {
      reply.onError(status.asRuntimeException());
    }
  }

  @Override
  public void openWriter(OpenWriterRequest request, StreamObserver<OpenWriterResponse> reply) {
    answer(
        reply,
        Status.OK,
        OpenWriterResponse.newBuilder().setWriter(writers.incrementAndGet()).build());
  }

  @Override
  public void getVolumeKey(
      GetVolumeKeyRequest request, StreamObserver<GetVolumeKeyResponse> reply) {
    answer(
        reply,
        keyStatus,
        GetVolumeKeyResponse.newBuilder().setKey(ByteString.copyFrom(new byte[32])).build());
  }

  @Override
  public void commit(CommitBatch batch, StreamObserver<CommitOutcomes> reply) {
    batches.add(batch);
    CommitOutcomes.Builder outcomes = CommitOutcomes.newBuilder();
    batch
        .getCommitsList()
        .forEach(commit ->
            outcomes.addOutcomes(
                outcomes.getOutcomesCount() < mostCommits
                    ? CommitOutcome.getDefaultInstance()
                    : CommitOutcome.newBuilder().setRefusal(Refusal.BATCH_FULL).build()));
    answer(reply, commitStatus.apply(batch), outcomes.build());
  }

  @Override
  public void lookup(LookupBatch batch, StreamObserver<LookupResults> reply) {
    LookupResults.Builder results = LookupResults.newBuilder();
    batch.getLookupsList().forEach(lookup -> results.addResults(found));
    answer(reply, Status.OK, results.build());
  }

  @Override
  public void reportReads(ReadsReport report, StreamObserver<ReportReadsResponse> reply) {
    reads = report;
    answer(reply, Status.OK, ReportReadsResponse.newBuilder().setTurn(report.getNumber()).build());
  }

  @Override
  public void reportDamage(
      ReportDamageRequest request, StreamObserver<ReportDamageResponse> reply) {
    Status status = damageStatus;
    if (status.isOk()) {
      damage.add(request);
    }
    answer(reply, status, ReportDamageResponse.newBuilder().setLive(rootIsLive).build());
  }

  @Override
  public void claimGarbage(
      ClaimGarbageRequest request, StreamObserver<ClaimGarbageResponse> reply) {
    claims.incrementAndGet();
    answer(reply, Status.OK, ClaimGarbageResponse.newBuilder().addAllBlobs(condemned).build());
  }

  @Override
  public void confirmDeleted(
      ConfirmDeletedRequest request, StreamObserver<ConfirmDeletedResponse> reply) {
    condemned.removeAll(request.getBlobsList());
    answer(reply, Status.OK, ConfirmDeletedResponse.getDefaultInstance());
  }
}
