package io.sealgate.gateway.scrub;

import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.sealgate.contract.FindFileRequest;
import io.sealgate.contract.FindFileResponse;
import io.sealgate.contract.SalvagedPiece;
import io.sealgate.contract.ScrubsGrpc;
import io.sealgate.contract.StoredFile;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.store.FileSalvage;
import io.sealgate.gateway.store.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Reads past damage, with the help of every backend and of the local index. Changes nothing. */
public final class Salvage implements FileSalvage {
  private static final int PIECE_BYTES = 512 << 10;
  private static final long BYTES_PER_CALL = 1L << 20;

  /** Bounds the caches of all calls together. */
  private final Semaphore turns = new Semaphore(4, /* fair= */ true);

  private final MetadataClient client;
  private final Storage storage;

  public Salvage(MetadataClient client, Storage storage) {
    this.client = client;
    this.storage = storage;
  }

  @Override
  public FindFileResponse find(String volume, String name, long version)
      throws UnavailableException {
    return find(client, volume, name, version);
  }

  static FindFileResponse find(MetadataClient client, String volume, String name, long version)
      throws UnavailableException {
    FindFileRequest request =
        FindFileRequest.newBuilder().setVolume(volume).setName(name).setVersion(version).build();
    return client.call(ScrubsGrpc::newBlockingStub, stub -> stub.findFile(request));
  }

  @Override
  public byte[] read(Volume volume, StoredFile file, long offsetBytes) throws IOException {
    turns.acquireUninterruptibly();
    List<byte[]> runs = new ArrayList<>();
    try {
      return readPiece(volume, file, offsetBytes, runs).toByteArray();
    } finally {
      runs.forEach(run -> Arrays.fill(run, (byte) 0));
      turns.release();
    }
  }

  /** The piece's data lies in the arrays that are added to {@code runs}. */
  private SalvagedPiece readPiece(
      Volume volume, StoredFile file, long offsetBytes, List<byte[]> runs) throws IOException {
    SalvagedPiece.Builder piece =
        SalvagedPiece.newBuilder()
            .setSizeBytes(file.getSizeBytes())
            .setRootDigest(
                ByteString.copyFrom(
                    Hashing.sha256().hashBytes(file.getRoot().toByteArray()).asBytes()));
    Sweep.Visitor collector =
        new Sweep.Visitor() {
          @Override
          public void verified(long atBytes, byte[] bytes, int length) {
            runs.add(Arrays.copyOf(bytes, length));
            piece.putDataByOffset(atBytes, UnsafeByteOperations.unsafeWrap(runs.getLast()));
          }

          @Override
          public void lost(Loss loss) {
            piece.addMissing(loss.toFinding());
          }
        };
    Contents contents = new Opener(storage, volume, storage.backends(), storage.index()).open(file);
    try (Sweep sweep = new Sweep(PIECE_BYTES, volume.getBlockBytes())) {
      return piece
          .setThroughBytes(
              sweep
                  .over(
                      contents,
                      offsetBytes,
                      file.getSizeBytes(),
                      cost -> cost < BYTES_PER_CALL,
                      collector)
                  .throughBytes())
          .build();
    }
  }
}
