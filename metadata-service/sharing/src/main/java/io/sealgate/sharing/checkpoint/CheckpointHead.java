package io.sealgate.sharing.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.sharing.NewerRecordException;
import io.sealgate.sharing.pgp.KeyException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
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
    static final int MAX_BYTES = 16 << 20;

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

    return HeadSigner.contentOf(blob, kit)
        .flatMap(CheckpointHead::parse)
        .filter(head -> kit.signerFingerprint().equals(head.signer()))
        .filter(head -> kit.deploymentId().equals(head.deployment()));
  }

  /** The fingerprint of whoever signed it, which may be anyone. */
  public static Optional<String> signerOf(byte[] blob) {
    return HeadSigner.verify(blob).map(HeadSigner.Verified::signer);
  }

  private static Optional<CheckpointHead> parse(String json) {
    NewerRecordException.check("A checkpoint", json.getBytes(UTF_8), FORMAT);
    try {
      return Optional.ofNullable(
              JsonMapper.shared()
                  .readerFor(CheckpointHead.class)
                  .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                  .<CheckpointHead>readValue(json))
          .filter(head ->
              head.pieces().eachBytes() > 0 && head.pieces().eachBytes() <= Pieces.MAX_BYTES);
    } catch (JacksonException malformed) {
      return Optional.empty();
    }
  }
}
