package io.sealgate.gateway.checkpoint;

import com.google.protobuf.ByteString;
import io.sealgate.contract.BeatRequest;
import io.sealgate.contract.BeatResponse;
import io.sealgate.contract.CheckpointingGrpc;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.tree.PageHash;
import io.sealgate.gateway.metadata.MetadataClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries the metadata service's latest word on how far its database has come, also over a clean
 * restart. The index may lose or change it: the service believes only its own. Thread-safe.
 */
public final class Witness implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Witness.class);
  private static final int BYTES = 44;

  /** No page has this hash. */
  private static final PageHash PLACE = new PageHash(0, 0, 0, 1);

  private final MetadataClient client;
  private final PageIndex index;
  private volatile BeatResponse last;

  public Witness(MetadataClient client, PageIndex index) {
    this.client = client;
    this.index = index;
    this.last =
        BeatResponse.newBuilder()
            .setWitness(index.get(PLACE, BYTES).map(ByteString::copyFrom).orElse(ByteString.EMPTY))
            .build();
  }

  /** Returns whether a checkpoint is due. */
  public synchronized boolean beat() throws UnavailableException {
    BeatRequest request = BeatRequest.newBuilder().setWitness(last.getWitness()).build();
    BeatResponse answer =
        client.call(CheckpointingGrpc::newBlockingStub, stub -> stub.beat(request));
    if (!answer.getRollback().isEmpty() && last.getRollback().isEmpty()) {
      LOG.error("{} See 'sealgate rollback show'.", answer.getRollback());
    }
    last = answer;
    return answer.getCheckpointDue();
  }

  @Override
  public void close() {
    index.put(PLACE, last.getWitness().toByteArray());
  }
}
