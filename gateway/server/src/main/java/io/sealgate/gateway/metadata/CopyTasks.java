package io.sealgate.gateway.metadata;

import io.sealgate.contract.CopyTask;
import io.sealgate.contract.MirrorsGrpc;
import io.sealgate.contract.SettleCopiesRequest;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.mirror.OwedCopy;
import java.util.List;

/** Converts owed copies to and from the contract's messages. */
public final class CopyTasks {
  private CopyTasks() {}

  public static OwedCopy decode(CopyTask task) {
    return new OwedCopy(
        task.getBackend(),
        BlobIds.decode(task.getBlob()),
        task.getVersion(),
        task.getNeededBytes(),
        task.getKeptBytes(),
        task.getWholeOnList(),
        task.getCondemned());
  }

  /** The problem is empty if the copy was made. */
  public static CopyTask result(OwedCopy copy, String problem) {
    return CopyTask.newBuilder()
        .setBackend(copy.side())
        .setBlob(BlobIds.encode(copy.blob()))
        .setVersion(copy.version())
        .setCondemned(copy.condemned())
        .setProblem(problem)
        .build();
  }

  public static void settle(MetadataClient client, List<CopyTask> results)
      throws UnavailableException {
    SettleCopiesRequest request = SettleCopiesRequest.newBuilder().addAllCopies(results).build();
    client.call(MirrorsGrpc::newBlockingStub, stub -> stub.settleCopies(request));
  }
}
