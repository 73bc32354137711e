package io.sealgate.gateway.block;

import com.google.protobuf.ByteString;
import io.sealgate.contract.ListHeldBlobsRequest;
import io.sealgate.contract.ListHeldBlobsResponse;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.contract.MoveRootResponse.Outcome;
import io.sealgate.contract.ReportVolumeDamageRequest;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.volume.DetachedException;
import io.sealgate.engine.volume.VolumeAnchor;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a volume's root at the metadata service. */
final class RemoteAnchor implements VolumeAnchor {
  private static final Logger LOG = LoggerFactory.getLogger(RemoteAnchor.class);

  private final VolumeLease lease;

  RemoteAnchor(VolumeLease lease) {
    this.lease = lease;
  }

  @Override
  public void commit(Change change) throws UnavailableException, DetachedException {
    Usage usage = change.usage();
    MoveRootRequest request =
        MoveRootRequest.newBuilder()
            .setLease(lease.id())
            .setSequence(change.sequence())
            .setRoot(ByteString.copyFrom(change.root().encode()))
            .addAllAdded(encode(change.added()))
            .addAllGrown(encode(change.grown()))
            .addAllDropped(change.dropped().stream().map(RemoteAnchor::encode).toList())
            .setMappedBytes(usage.mappedBytes())
            .setIntegrityBytes(usage.integrityBytes())
            .setCounterIntervals(usage.counterIntervals())
            .setAssessedBytes(usage.assessedBytes())
            .setRandomBytes(usage.randomBytes())
            .build();
    Outcome outcome = lease.callUntilAnswered(stub -> stub.moveRoot(request)).getOutcome();
    if (outcome == Outcome.BLOB_REFUSED) {
      throw new UnavailableException("the writer of a new blob was closed before its commit");
    }
    lease.confirm(outcome == Outcome.APPLIED);
  }

  @Override
  public List<HeldBlob> blobs(long addedBySequence, Optional<BlobId> after, int limit)
      throws UnavailableException, DetachedException {
    ListHeldBlobsRequest request =
        ListHeldBlobsRequest.newBuilder()
            .setLease(lease.id())
            .setAddedBySequence(addedBySequence)
            .setAfter(after.map(RemoteAnchor::encode).orElse(ByteString.EMPTY))
            .setLimit(limit)
            .build();
    ListHeldBlobsResponse answer = lease.call(stub -> stub.listHeldBlobs(request));
    lease.confirm(answer.getLease().getHeld());
    return answer.getBlobsList().stream()
        .map(blob ->
            new HeldBlob(BlobId.read(blob.getId().asReadOnlyByteBuffer()), blob.getLengthBytes()))
        .toList();
  }

  @Override
  public void reportDamage(IntegrityException damage)
      throws UnavailableException, DetachedException {
    ReportVolumeDamageRequest request =
        ReportVolumeDamageRequest.newBuilder()
            .setLease(lease.id())
            .setCause(String.valueOf(damage.getMessage()))
            .setOffsetBytes(damage.offsetBytes())
            .setLengthBytes(damage.lengthBytes())
            .build();
    lease.confirm(lease.call(stub -> stub.reportVolumeDamage(request)).getHeld());
    LOG.error("Integrity event: {}. `sealgate events` names the volume.", request.getCause());
  }

  private static List<io.sealgate.contract.HeldBlob> encode(List<HeldBlob> blobs) {
    return blobs.stream()
        .map(blob ->
            io.sealgate.contract.HeldBlob.newBuilder()
                .setId(encode(blob.id()))
                .setLengthBytes(blob.lengthBytes())
                .build())
        .toList();
  }

  private static ByteString encode(BlobId id) {
    return ByteString.copyFrom(id.toBytes());
  }
}
