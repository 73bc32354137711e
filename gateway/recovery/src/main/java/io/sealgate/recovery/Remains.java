package io.sealgate.recovery;

import com.google.common.hash.Hashing;
import io.sealgate.backends.Backends;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.DeploymentMarker;
import io.sealgate.engine.blob.SmallBlobs;
import io.sealgate.engine.mirror.Mirror;
import io.sealgate.engine.mirror.Side;
import io.sealgate.engine.mirror.Sides;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import io.sealgate.sharing.checkpoint.CheckpointHead.Pieces;
import io.sealgate.sharing.checkpoint.RecoveryKit;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The backends that are left of a deployment. */
public final class Remains implements AutoCloseable {
  /** Several times what any schedule keeps. */
  private static final int MOST_HEADS = 1000;

  private final @Nullable RecoveryKit kit;
  private String deploymentId;
  private final List<Backend> opened = new ArrayList<>();
  private final List<Side> sides = new ArrayList<>();
  private final Map<Integer, String> urls = new TreeMap<>();

  private Remains(@Nullable RecoveryKit kit) {
    this.kit = kit;
    this.deploymentId = kit == null ? "" : kit.deploymentId();
  }

  /**
   * Each must answer, and have the deployment's marker. With no kit, the first says which
   * deployment that is, and only the master key can tell its heads from forgeries.
   */
  public static Remains open(
      @Nullable RecoveryKit kit, List<String> urls, Map<String, String> environment)
      throws IOException {
    Remains remains = new Remains(kit);
    try {
      for (String url : new LinkedHashSet<>(urls)) {
        remains.add(url, environment);
      }
      return remains;
    } catch (IOException e) {
      remains.close();
      throw e;
    }
  }

  private void add(String url, Map<String, String> environment) throws IOException {
    Backend backend;
    try {
      backend = Backends.openReadOnly(url, environment);
    } catch (IllegalArgumentException e) {
      throw new RecoveryException(String.valueOf(e.getMessage()));
    }
    opened.add(backend);
    String marker =
        backend
            .readMarker()
            .orElseThrow(() ->
                new RecoveryException(
                    "The backend %s lacks its marker, %s; is it the right place, and mounted?"
                        .formatted(backend, Backend.MARKER_NAME)));
    if (deploymentId.isEmpty()) {
      deploymentId = DeploymentMarker.parse(marker).map(DeploymentMarker::deploymentId).orElse("");
    }
    int id =
        DeploymentMarker.backendOf(deploymentId, marker)
            .orElseThrow(() ->
                new RecoveryException(
                    "The backend %s belongs to another deployment, by its marker."
                        .formatted(backend)));
    if (urls.putIfAbsent(id, url) != null) {
      throw new RecoveryException(
          "Two of these are backend %s, by their markers; give only one of them.".formatted(id));
    }
    sides.add(new Side(backend, new DeploymentMarker(deploymentId, id), 0));
  }

  /** By the backends' numbers. */
  public Map<Integer, String> urls() {
    return Map.copyOf(urls);
  }

  /** Those that the deployment signed, the newest first. There is at least one. */
  public List<CheckpointHead> heads() throws IOException {
    List<byte[]> blobs = new ArrayList<>();
    for (Side side : sides) {
      blobs.addAll(
          SmallBlobs.latest(
              side.backend(), CheckpointHead.BLOB_PREFIX, MOST_HEADS, CheckpointHead.MAX_BYTES));
    }
    if (blobs.isEmpty()) {
      throw new RecoveryException("The backend holds no checkpoint.");
    }
    RecoveryKit believed = kit == null ? kitFor(blobs) : kit;
    List<CheckpointHead> heads =
        blobs.stream()
            .flatMap(blob -> CheckpointHead.open(blob, believed).stream())
            .distinct()
            .sorted(
                Comparator.comparingInt(CheckpointHead::incarnation)
                    .thenComparingLong(CheckpointHead::number)
                    .reversed())
            .toList();
    if (heads.isEmpty()) {
      throw new RecoveryException(
          "No checkpoint on the backend has the deployment's signature: they were changed, or the kit was.");
    }
    return heads;
  }

  private RecoveryKit kitFor(List<byte[]> heads) throws RecoveryException {
    List<String> signers =
        heads.stream().flatMap(head -> CheckpointHead.signerOf(head).stream()).distinct().toList();
    if (signers.size() > 1) {
      throw new RecoveryException(
          "Some checkpoints are forged. Write a kit with the lines 'Deployment: %s' and 'Signer: ' with each of these in turn, until the master key accepts one: %s."
              .formatted(deploymentId, String.join(", ", signers)));
    }
    return new RecoveryKit(deploymentId, String.join("", signers));
  }

  /** Saves the pieces end to end, still sealed. False if one has no good copy. */
  public boolean fetch(CheckpointHead head, Path file) throws IOException {
    Pieces pieces = head.pieces();
    byte[] digest = HexFormat.of().parseHex(pieces.lastDigest());
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.setLength(0);
      for (int number = pieces.count() - 1; number >= 0; number--) {
        Optional<byte[]> piece = goodCopy(pieces, number, digest);
        if (piece.isEmpty()) {
          return false;
        }
        out.seek((long) number * pieces.eachBytes());
        out.write(piece.get());
        digest = Arrays.copyOf(piece.get(), Pieces.DIGEST_BYTES);
      }
    }
    return true;
  }

  /** An outage is an exception: it must not send the operator to an older checkpoint. */
  private Optional<byte[]> goodCopy(Pieces pieces, int number, byte[] digest)
      throws UnavailableException {
    BlobId id =
        new BlobId(
            HexFormat.fromHexDigitsToLong(pieces.prefix()),
            HexFormat.fromHexDigitsToLong(pieces.writer()),
            number);
    UnavailableException outage = null;
    for (Side side : sides) {
      try {
        Optional<byte[]> copy =
            SmallBlobs.read(side.backend(), id, pieces.eachBytes())
                .filter(
                    bytes -> Arrays.equals(Hashing.sha256().hashBytes(bytes).asBytes(), digest));
        if (copy.isPresent()) {
          return copy;
        }
        side.checkMarker();
      } catch (UnavailableException e) {
        outage = e;
      }
    }
    if (outage != null) {
      throw outage;
    }
    return Optional.empty();
  }

  Mirror mirror() {
    return new Mirror(new FixedRoster(new Sides(sides, 1)));
  }

  @Override
  public void close() {
    opened.forEach(Backend::close);
  }
}
