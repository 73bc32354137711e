package io.sealgate.gateway.metadata;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.sealgate.contract.GetVolumeKeyRequest;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.seal.VolumeKey;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;

/** Volume keys from the metadata service, held in memory alone. A version never changes its key. */
public final class RemoteKeyring implements Keyring {
  /** The key version was destroyed, went with its volume, or is another volume's. */
  public static final class KeyGoneException extends IOException {
    private static final long serialVersionUID = 1L;

    KeyGoneException(UUID version) {
      super("key version " + version + " no longer exists");
    }
  }

  private record Name(long volumeId, UUID version) {}

  private static final long ANY_VOLUME = 0;

  private final MetadataClient client;
  private final Cache<Name, VolumeKey> keys =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterAccess(Duration.ofHours(1)).build();

  public RemoteKeyring(MetadataClient client) {
    this.client = client;
  }

  /** How the volume's new data is to be sealed. */
  public SealingPolicy policy(Volume volume) throws KeyGoneException, UnavailableException {
    return new SealingPolicy(
        key(new Name(volume.getId(), VolumeKey.versionOf(volume.getKeyVersion().toByteArray()))),
        Scheme.named(volume.getScheme()),
        BlockSize.ofBytes(volume.getBlockBytes()));
  }

  /** A direct client can commit any root, so a root must not choose among other volumes' keys. */
  public Keyring of(Volume volume) {
    return version -> key(new Name(volume.getId(), version));
  }

  @Override
  public VolumeKey key(UUID version) throws KeyGoneException, UnavailableException {
    return key(new Name(ANY_VOLUME, version));
  }

  private VolumeKey key(Name name) throws KeyGoneException, UnavailableException {
    VolumeKey key = keys.getIfPresent(name);
    if (key == null) {
      key = fetch(name);
      keys.put(name, key);
      keys.put(new Name(ANY_VOLUME, name.version()), key);
    }
    return key;
  }

  private VolumeKey fetch(Name name) throws KeyGoneException, UnavailableException {
    GetVolumeKeyRequest request =
        GetVolumeKeyRequest.newBuilder()
            .setVolumeId(name.volumeId())
            .setKeyVersion(ByteString.copyFrom(VolumeKey.bytesOf(name.version())))
            .build();
    try {
      return new VolumeKey(
          name.version(), client.call(stub -> stub.getVolumeKey(request)).getKey().toByteArray());
    } catch (UnavailableException e) {
      if (Status.fromThrowable(e).getCode() == Status.Code.NOT_FOUND) {
        throw new KeyGoneException(name.version());
      }
      throw e;
    }
  }
}
