package io.sealgate.gateway.store;

import com.google.protobuf.ByteString;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.mirror.Mirror;
import io.sealgate.engine.mirror.Repairs;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.metadata.RemoteJudge;

/** Gives each file a view of the backends, and mends the bad copies that its reads meet. */
final class Healing {

  private final MetadataClient client;
  private final Mirror mirror;
  private final Repairs repairs;

  /** Up to {@code waitingBytes} wait to be written over bad ones. The rest is left to a scrub. */
  Healing(MetadataClient client, Mirror mirror, long waitingBytes) {
    this.client = client;
    this.mirror = mirror;
    this.repairs = new Repairs(mirror, waitingBytes);
  }

  /** A block volume has no key and no root. */
  Mirror viewFor(long volumeId, String key, ByteString root) {
    return mirror.watchedBy(
        copy -> repairs.submit(copy, new RemoteJudge(client, volumeId, key, root)));
  }

  void mend() throws UnavailableException {
    repairs.run();
  }
}
