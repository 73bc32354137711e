package io.sealgate.sharing.checkpoint;

import io.sealgate.sharing.pgp.KeyException;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The signed root of a checkpoint. It lies on the backends in the clear, so it names no volume and
 * holds no open secret. Bytes are base64, and ids and digests hex.
 *
 * @param takenAt in ISO 8601, by the database's clock
 * @param schema the version of the catalog's tables
 * @param signer the fingerprint of the key that signs it
 */
public record CheckpointHead(
    int format,
    String deployment,
    int incarnation,
    long number,
    String takenAt,
    String schema,
    Pieces pieces,
    ForMasterKey masterKey,
    @Nullable ForEscrow escrow,
    String signer) {
  /** The first number in every head's blob id. The last is the checkpoint's. */
  public static final long BLOB_PREFIX = 0;

  public static final int MAX_BYTES = 16 << 10;
  public static final int FORMAT = 1;

  /**
   * The blobs with the sequences from 0 up. Each starts with the SHA-256 of the one before it.
   *
   * @param eachBytes the length of all but the last
   */
  public record Pieces(
      String prefix, String writer, int eachBytes, long totalBytes, String lastDigest) {
    public static final int DIGEST_BYTES = 32;

    public int count() {
      return Math.toIntExact(Math.ceilDiv(totalBytes, eachBytes));
    }

    public int lengthOf(int piece) {
      return (int) Math.min(eachBytes, totalBytes - (long) piece * eachBytes);
    }
  }

  /** The way from the master key, through the catalog key, to the checkpoint's key. */
  public record ForMasterKey(
      String provider,
      String providerType,
      String fingerprint,
      String reference,
      String sealedCatalogKey,
      String wrappedKey) {}

  /**
   * The opposite way: from the escrow key, through the checkpoint's, to the catalog key.
   *
   * @param encryptedKey an armoured message
   */
  public record ForEscrow(String fingerprint, String encryptedKey, String wrappedCatalogKey) {}

  public byte[] signedBy(HeadSigner key) {
    return key.sign(JsonMapper.shared().writeValueAsBytes(this));
  }

  /**
   * Empty unless it is a head that the kit's deployment signed.
   *
   * @throws KeyException if it is one, but of a format that this program does not know
   */
  public static Optional<CheckpointHead> open(byte[] blob, RecoveryKit kit) {
    return open(blob, kit.deploymentId(), kit.signerFingerprint()::equals);
  }

  /** As {@link #open(byte[], RecoveryKit)}, for any signer whose fingerprint is accepted. */
  public static Optional<CheckpointHead> open(
      byte[] blob, String deploymentId, Predicate<String> signers) {
    return HeadSigner.verify(blob)
        .filter(verified -> signers.test(verified.signer()))
        .flatMap(verified ->
            parse(verified.content()).filter(head -> verified.signer().equals(head.signer())))
        .filter(head -> deploymentId.equals(head.deployment()));
  }

  private static Optional<CheckpointHead> parse(String json) {
    try {
      JsonNode fields = JsonMapper.shared().readTree(json);
      int format = fields.path("format").asInt();
      if (format > FORMAT) {
        throw new KeyException(
            "A checkpoint has format %s, which is newer than this program knows."
                .formatted(format));
      }
      return Optional.ofNullable(JsonMapper.shared().treeToValue(fields, CheckpointHead.class));
    } catch (JacksonException malformed) {
      return Optional.empty();
    }
  }
}
