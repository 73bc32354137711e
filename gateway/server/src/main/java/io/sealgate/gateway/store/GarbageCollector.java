package io.sealgate.gateway.store;

import com.google.protobuf.ByteString;
import io.sealgate.contract.ClaimGarbageRequest;
import io.sealgate.contract.ClaimGarbageResponse;
import io.sealgate.contract.ConfirmDeletedRequest;
import io.sealgate.contract.DeletionReport;
import io.sealgate.contract.GarbageGrpc;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.mirror.Mirror;
import io.sealgate.engine.mirror.Side;
import io.sealgate.gateway.metadata.BlobIds;
import io.sealgate.gateway.metadata.MetadataClient;
import java.util.List;
import java.util.Optional;

/** Deletes the blobs that the metadata service has condemned, and no others. */
final class GarbageCollector {
  private static final int BLOBS_PER_CLAIM = 256;

  private final MetadataClient client;
  private final Mirror backend;
  private final OpenReads reads;

  GarbageCollector(MetadataClient client, Mirror backend, OpenReads reads) {
    this.reads = reads;
    this.client = client;
    this.backend = backend;
  }

  /** Stops at any error; the service hands the unconfirmed blobs out again. */
  void collect() throws UnavailableException {
    if (deleteAll()) {
      // The first learns a turn past what is condemned, and the second answers for it.
      reads.report();
      reads.report();
      deleteAll();
    }
  }

  /** Returns whether more is waiting for gateways to report their reads. */
  private boolean deleteAll() throws UnavailableException {
    ClaimGarbageRequest claim = ClaimGarbageRequest.newBuilder().setLimit(BLOBS_PER_CLAIM).build();
    while (!Thread.currentThread().isInterrupted()) {
      ClaimGarbageResponse claimed = client.call(stub -> stub.claimGarbage(claim));
      List<ByteString> blobs = claimed.getBlobsList();
      if (blobs.isEmpty()) {
        return claimed.getAwaitsReaders();
      }
      List<BlobId> ids = blobs.stream().map(BlobIds::decode).toList();
      if (claimed.getWatched()) {
        deleteAndReport(ids);
      } else {
        backend.delete(ids);
      }
      ConfirmDeletedRequest done = ConfirmDeletedRequest.newBuilder().addAllBlobs(blobs).build();
      client.call(stub -> stub.confirmDeleted(done));
    }
    return false;
  }

  private void deleteAndReport(List<BlobId> blobs) throws UnavailableException {
    long sizeBytes = sizeOf(blobs);
    try {
      backend.delete(blobs);
    } catch (UnavailableException e) {
      report(DeletionReport.newBuilder().setProblem(String.valueOf(e.getMessage())));
      throw e;
    }
    report(DeletionReport.newBuilder().setBlobs(blobs.size()).setSizeBytes(sizeBytes));
  }

  /** For the operator's eyes alone, so a backend that cannot say holds up nothing. */
  private long sizeOf(List<BlobId> blobs) {
    Optional<Side> side = backend.sides().up().stream().findFirst();
    long sizeBytes = 0;
    try {
      for (int i = 0; side.isPresent() && i < blobs.size(); i++) {
        sizeBytes +=
            Math.clamp(
                side.get().backend().length(blobs.get(i)).orElse(0), 0, Backend.MAX_BLOB_BYTES);
      }
      return sizeBytes;
    } catch (UnavailableException e) {
      return sizeBytes;
    }
  }

  private void report(DeletionReport.Builder report) throws UnavailableException {
    client.call(GarbageGrpc::newBlockingStub, stub -> stub.reportDeletion(report.build()));
  }
}
