package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.backends.Backends;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.blob.MarkedBlobStore;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.object.ObjectReader;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.seal.VolumeKey;
import io.sealgate.engine.tree.PageHash;
import io.sealgate.engine.tree.Root;
import io.sealgate.engine.volume.Snapshot;
import io.sealgate.engine.volume.VolumeEngine;
import io.sealgate.engine.volume.VolumeRoot;
import io.sealgate.it.harness.Deployment;
import io.sealgate.sharing.KeyBundle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Someone with some keys, the backend and every root, who goes past all checks of access. */
final class KeyHolder implements PageIndex, Keyring {
  private final Deployment deployment;
  private final Map<String, byte[]> keys = new HashMap<>();

  KeyHolder(Deployment deployment, KeyBundle bundle) {
    this.deployment = deployment;
    bundle.names().forEach(name -> keys.put(name, bundle.get(name)));
  }

  KeyHolder without(KeyHolder other) {
    keys.values()
        .removeIf(
            key -> other.keys.values().stream().anyMatch(theirs -> Arrays.equals(key, theirs)));
    return this;
  }

  /** For a version that they lack, they try the one that they have. */
  @Override
  public VolumeKey key(UUID version) {
    byte[] key = keys.get(HexFormat.of().formatHex(VolumeKey.bytesOf(version)));
    return new VolumeKey(version, key != null ? key : keys.values().iterator().next());
  }

  Root rootOf(String volume, String key) {
    return Root.decode(
        query(
            "SELECT root FROM objects JOIN volumes ON id = volume_id WHERE name = ? AND key = convert_to(?, 'UTF8')",
            volume,
            key));
  }

  boolean opens(String volume, String key, byte[] content) {
    ByteArrayOutputStream read = new ByteArrayOutputStream();
    try (BlobStore backend = backend()) {
      new ObjectReader(backend, this, this, 0).read(rootOf(volume, key), 0, content.length, read);
    } catch (IOException | RuntimeException wrongKey) {
      assertThat(read.size()).as("bytes that opened before one did not").isZero();
    }
    return Arrays.equals(read.toByteArray(), content);
  }

  /** Of a block volume or, unless that is empty, of a snapshot. */
  boolean opensDisk(String volume, String snapshot, byte[] content) {
    byte[] root =
        snapshot.isEmpty()
            ? query(
                "SELECT root FROM block_volumes JOIN volumes ON id = volume_id WHERE name = ?",
                volume)
            : query(
                "SELECT root FROM snapshots s JOIN volumes v ON id = volume_id WHERE v.name = ? AND s.name = ?",
                volume,
                snapshot);
    byte[] read = new byte[content.length];
    try (BlobStore backend = backend()) {
      VolumeEngine engine =
          new VolumeEngine(
              new MarkedBlobStore(backend, backend.readMarker().orElseThrow()),
              this,
              this,
              () -> null);
      Snapshot disk =
          engine.openSnapshot(
              new SealingPolicy(key(new UUID(0, 0)), Scheme.MERKLE, BlockSize.KIB_4),
              content.length,
              VolumeRoot.decode(root),
              damage -> {});
      for (int at = 0; at < read.length; at += 1 << 20) {
        disk.read(at, read, at, Math.min(1 << 20, read.length - at));
      }
    } catch (IOException | RuntimeException wrongKey) {
      return false;
    }
    return Arrays.equals(read, content);
  }

  private BlobStore backend() throws IOException {
    return Backends.open(deployment.backend().toUri().toString(), Map.of());
  }

  private byte[] query(String sql, String... values) {
    try (Connection database = deployment.database();
        PreparedStatement query = database.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        query.setString(i + 1, values[i]);
      }
      try (ResultSet row = query.executeQuery()) {
        assertThat(row.next()).isTrue();
        return row.getBytes(1);
      }
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public Optional<byte[]> get(PageHash hash, int lengthBytes) {
    return Optional.empty();
  }

  @Override
  public void put(PageHash hash, byte[] sealedPage) {}
}
