package io.sealgate.gateway.store;

import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.object.ObjectWriter;
import io.sealgate.engine.object.PartWriter;
import io.sealgate.engine.object.Sealed;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.gateway.live.LiveVolume;
import io.sealgate.gateway.metadata.RemoteKeyring.KeyGoneException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * What one upload has sealed. That is one part, unless the volume gets a new key meanwhile: then
 * the epoch ends there, and the rest goes into another. For one thread.
 */
final class Pieces implements AutoCloseable {
  /** As the sealing of content whose pieces differ. */
  private static final long MIXED = 0;

  /** Gives what a volume's settings seal with. */
  interface Policies {
    SealingPolicy of(Volume settings) throws KeyGoneException, UnavailableException;
  }

  private final ObjectWriter writer;
  private final Policies policies;
  private final BooleanSupplier settingsAreCurrent;
  private final LiveVolume live;
  private final List<Sealed> finished = new ArrayList<>();
  private Volume settings;
  private SealingPolicy policy;
  private PartWriter part;
  private boolean mixed;
  private boolean sealedUnconfirmed;

  Pieces(
      ObjectWriter writer,
      Policies policies,
      BooleanSupplier settingsAreCurrent,
      LiveVolume live,
      Volume settings,
      SealingPolicy policy,
      KeptBlocks.Use kept) {
    this.writer = writer;
    this.policies = policies;
    this.settingsAreCurrent = settingsAreCurrent;
    this.live = live;
    this.settings = settings;
    this.policy = policy;
    this.part = writer.newPart(policy, live.meter(), kept);
  }

  void write(byte[] bytes, int offset, int length) throws UnavailableException {
    followKey();
    part.write(bytes, offset, length);
  }

  /** The last has the root of all. */
  List<Sealed> finish() throws UnavailableException {
    followKey();
    finished.add(part.finish());
    if (finished.size() > 1) {
      finished.add(writer.join(policy, finished.stream().map(Sealed::root).toList(), live.meter()));
    }
    return finished;
  }

  /** The settings to commit the pieces under. */
  Volume sealedAs() {
    return mixed ? settings.toBuilder().setSealing(MIXED).build() : settings;
  }

  private void followKey() throws UnavailableException {
    boolean current = settingsAreCurrent.getAsBoolean();
    Volume latest = live.volume();
    if (latest.getKeyVersion().equals(settings.getKeyVersion())) {
      sealedUnconfirmed = !current;
      return;
    }
    if (sealedUnconfirmed) {
      // The revoke may have returned before those bytes came, so they must never be committed.
      throw new UnavailableException(
          "the volume got a new key while this gateway was out of touch");
    }
    sealedUnconfirmed = !current;
    try {
      policy = policies.of(latest);
    } catch (KeyGoneException e) {
      throw new UnavailableException("the volume's key has gone", e);
    }
    finished.add(part.finish());
    part.close();
    mixed |= latest.getSealing() != settings.getSealing();
    settings = latest;
    part = writer.newPart(policy, live.meter(), KeptBlocks.Use.NONE);
  }

  @Override
  public void close() {
    part.close();
    finished.forEach(piece -> piece.blobs().close());
  }
}
