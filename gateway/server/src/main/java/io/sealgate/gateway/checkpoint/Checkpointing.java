package io.sealgate.gateway.checkpoint;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.mirror.Mirror;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.store.Chore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a gateway's part in checkpoints and in noticing a rollback. */
public final class Checkpointing implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Checkpointing.class);
  private static final Duration BETWEEN_LOOKS = Duration.ofMinutes(1);
  private static final Duration AFTER_A_PARTIAL_LOOK = Duration.ofSeconds(5);

  /** A backend that hangs must not keep the gateway from serving the others. */
  private static final Duration FIRST_LOOK_PATIENCE = Duration.ofSeconds(15);

  private final Witness witness;
  private final HeadWatch heads;
  private final CheckpointWriter writer;
  private final AtomicBoolean due = new AtomicBoolean();
  private final ReentrantLock storing = new ReentrantLock();
  private final List<Chore> chores = new ArrayList<>();
  private volatile long nextLookNanos = System.nanoTime();

  private Checkpointing(MetadataClient client, Mirror backend, PageIndex index) {
    this.witness = new Witness(client, index);
    this.heads = new HeadWatch(client, backend);
    this.writer = new CheckpointWriter(client, backend);
  }

  /** Returns once the service has seen what this gateway can show, so call it before any write. */
  public static Checkpointing start(MetadataClient client, Mirror backend, PageIndex index)
      throws InterruptedException {
    Checkpointing work = new Checkpointing(client, backend, index);
    Thread.ofPlatform()
        .name("first look")
        .daemon()
        .start(work::lookFirst)
        .join(FIRST_LOOK_PATIENCE);
    work.chores.add(new Chore("watching for a rollback", () -> work.due.set(work.witness.beat())));
    work.chores.add(new Chore("looking for checkpoints", work::lookIfTime));
    work.chores.add(new Chore("storing checkpoints", work::storeIfTold));
    return work;
  }

  /** For when a backend was found to have lost blobs, which may include the latest checkpoint. */
  public void replaceIfLost() throws UnavailableException {
    heads.look();
    store();
  }

  private void lookFirst() {
    try {
      lookIfTime();
      witness.beat();
    } catch (UnavailableException e) {
      LOG.info("The look for a rollback has to wait: {}", e.getMessage());
    }
  }

  private void lookIfTime() throws UnavailableException {
    if (System.nanoTime() - nextLookNanos >= 0) {
      Duration pause = heads.look() ? BETWEEN_LOOKS : AFTER_A_PARTIAL_LOOK;
      nextLookNanos = System.nanoTime() + pause.toNanos();
    }
  }

  private void storeIfTold() throws UnavailableException {
    if (due.getAndSet(false)) {
      store();
    }
  }

  private void store() throws UnavailableException {
    storing.lock();
    try {
      writer.storeIfDue();
    } finally {
      storing.unlock();
    }
  }

  @Override
  public void close() {
    chores.forEach(Chore::close);
    witness.close();
  }
}
