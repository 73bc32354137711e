package io.sealgate.gateway.block;

import io.sealgate.contract.Volume;
import io.sealgate.engine.volume.BlockVolume;
import io.sealgate.gateway.live.Companion;
import io.sealgate.gateway.metadata.RemoteKeyring;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps an attached volume under its latest sealing, and lends it to rewrites. Thread-safe. */
final class Resealing implements Companion {
  private static final Logger LOG = LoggerFactory.getLogger(Resealing.class);

  private final VolumeLease lease;
  private final BlockVolume volume;
  private final RemoteKeyring keyring;
  private final AtomicBoolean following = new AtomicBoolean();
  private final AtomicInteger loans = new AtomicInteger();
  private volatile Volume followed;
  private volatile Volume latest;

  Resealing(VolumeLease lease, BlockVolume volume, RemoteKeyring keyring) {
    this.lease = lease;
    this.volume = volume;
    this.keyring = keyring;
    this.followed = lease.grant().getVolume();
    this.latest = followed;
  }

  @Override
  public void changed(Volume settings) {
    latest = settings;
    followSoon();
  }

  @Override
  public void catchUp() throws IOException {
    follow(latest);
  }

  /** Settings older than those in force are stale news, and ignored. */
  synchronized void follow(Volume settings) throws IOException {
    if (settings.getRevision() > followed.getRevision()) {
      volume.sealWith(keyring.policy(settings));
      followed = settings;
      lease.sealsUnder(settings.getKeyVersion());
    }
  }

  /** Does not block, and must be repeated in case it fails. */
  void followSoon() {
    if (latest.getRevision() > followed.getRevision() && following.compareAndSet(false, true)) {
      Thread.ofPlatform()
          .name("volume-sealing")
          .daemon()
          .start(() -> {
            try {
              follow(latest);
            } catch (IOException e) {
              LOG.warn("The new sealing of {} has to wait: {}", lease, e.getMessage());
            } finally {
              following.set(false);
            }
          });
    }
  }

  /** The caller holds the attachment's turn. */
  LentVolume lend() {
    loans.incrementAndGet();
    return new LentVolume(lease.id(), volume, this);
  }

  void takeBack() {
    loans.decrementAndGet();
  }

  boolean isLent() {
    return loans.get() > 0;
  }
}
