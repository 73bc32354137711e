package io.sealgate.gateway.scrub;

import io.sealgate.contract.StoredFile;
import io.sealgate.contract.Volume;
import io.sealgate.engine.blob.CheckedAccess;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.object.ObjectReader;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.tree.Root;
import io.sealgate.engine.volume.VolumeEngine;
import io.sealgate.engine.volume.VolumeRoot;
import io.sealgate.engine.volume.WriteMemory;
import io.sealgate.gateway.metadata.RootSigner;
import io.sealgate.gateway.store.BackendReads;
import io.sealgate.gateway.store.Storage;
import java.io.IOException;

/** Opens one volume's files through one view of the backends, with caches of its own. */
final class Opener {
  private static final long PAGE_CACHE_BYTES = 4L << 20;

  private final Storage storage;
  private final Volume volume;
  private final CheckedAccess backend;
  private final ObjectReader objects;
  private final VolumeEngine disks;

  Opener(Storage storage, Volume volume, CheckedAccess backend, PageIndex index) {
    this.storage = storage;
    this.volume = volume;
    this.backend = backend;
    Keyring keys = storage.keyring().of(volume);
    this.objects = new ObjectReader(new BackendReads(backend), index, keys, PAGE_CACHE_BYTES);
    this.disks =
        new VolumeEngine(
            backend, index, keys, storage::ledger, PAGE_CACHE_BYTES, WriteMemory.unlimited());
  }

  Contents open(StoredFile file) throws IOException {
    String signedName = file.getBlock() ? "" : file.getName();
    if (!file.getRoot().isEmpty()
        && !storage.signer().accepts(volume, signedName, file.getRoot(), file.getAttestation())) {
      return new Contents.Lost(RootSigner.NOT_SIGNED);
    }
    byte[] encoded = file.getRoot().toByteArray();
    if (file.getBlock()) {
      return new BlockContents(
          disks, storage.keyring().policy(volume), file.getSizeBytes(), VolumeRoot.decode(encoded));
    }
    try {
      return new ObjectContents(objects, backend, Root.decode(encoded, file.getSizeBytes()));
    } catch (IllegalArgumentException e) {
      return new Contents.Lost(String.valueOf(e.getMessage()));
    }
  }
}
