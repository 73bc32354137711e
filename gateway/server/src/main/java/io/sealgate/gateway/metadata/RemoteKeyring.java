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
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.UUID;

/** Volume keys from the metadata service, held in memory alone. A version never changes its key. */
public final class RemoteKeyring implements Keyring {
  /** The key version was deleted along with its volume. */
  public static final class KeyGoneException extends IOException {
    private static final long serialVersionUID = 1L;

    KeyGoneException(UUID version) {
      super("key version " + version + " no longer exists");
    }
  }

  private final MetadataClient client;
  private final Cache<UUID, VolumeKey> keys =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterAccess(Duration.ofHours(1)).build();

  public RemoteKeyring(MetadataClient client) {
    this.client = client;
  }

  /** How the volume's new data is to be sealed. */
  public SealingPolicy policy(Volume volume) throws KeyGoneException, UnavailableException {
    return new SealingPolicy(
        key(volume.getKeyVersion()),
        Scheme.named(volume.getScheme()),
        BlockSize.ofBytes(volume.getBlockBytes()));
  }

  private VolumeKey key(ByteString version) throws KeyGoneException, UnavailableException {
    ByteBuffer bytes = version.asReadOnlyByteBuffer();
    return key(new UUID(bytes.getLong(), bytes.getLong()));
  }

  @Override
  public VolumeKey key(UUID version) throws KeyGoneException, UnavailableException {
    VolumeKey key = keys.getIfPresent(version);
    if (key == null) {
      key = fetch(version);
      keys.put(version, key);
    }
    return key;
  }

  private VolumeKey fetch(UUID version) throws KeyGoneException, UnavailableException {
    ByteBuffer id = ByteBuffer.allocate(16);
    id.putLong(version.getMostSignificantBits()).putLong(version.getLeastSignificantBits());
    GetVolumeKeyRequest request =
        GetVolumeKeyRequest.newBuilder().setKeyVersion(ByteString.copyFrom(id.array())).build();
    try {
      return new VolumeKey(
          version, client.call(stub -> stub.getVolumeKey(request)).getKey().toByteArray());
    } catch (UnavailableException e) {
      if (Status.fromThrowable(e).getCode() == Status.Code.NOT_FOUND) {
        throw new KeyGoneException(version);
      }
      throw e;
    }
  }
}
