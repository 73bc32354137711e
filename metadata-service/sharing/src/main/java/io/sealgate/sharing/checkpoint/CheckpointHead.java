package io.sealgate.sharing.checkpoint;

import java.util.function.Predicate;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.sharing.pgp.KeyException;
import io.sealgate.sharing.pgp.PgpCertificate;
import io.sealgate.sharing.pgp.PgpIdentity;
import io.sealgate.sharing.pgp.SignedMessage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The signed root of a checkpoint. It lies on the backends in the clear, so it names no volume and
 * holds no open secret. Bytes are base64, and ids and digests hex.
 *
 * @param takenAt in ISO 8601, by the database's clock
 * @param schema the version of the catalog's tables
 * @param signer the armoured public key
 */
public record CheckpointHead(
    String kind,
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

  public static final int MAX_BYTES = 64 << 10;
  public static final String KIND = "sealgate checkpoint";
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

  public String signerFingerprint() {
    return PgpCertificate.stored(signer).fingerprint();
  }

  public byte[] signedBy(PgpIdentity identity) {
    return identity.signMessage(JsonMapper.shared().writeValueAsBytes(this)).getBytes(UTF_8);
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
  public static Optional<CheckpointHead> open(byte[] blob, String deploymentId, Predicate<String> signers) {
    return SignedMessage.parse(new String(blob, UTF_8))
        .flatMap(message -> believed(message, deploymentId, signers))
        .map(fields -> {
          if (fields.path("format").asInt() != FORMAT) {
            throw new KeyException(
                "A checkpoint has format %s, which is newer than this program knows."
                    .formatted(fields.path("format").asInt()));
          }
          return JsonMapper.shared().treeToValue(fields, CheckpointHead.class);
        });
  }

  private static Optional<JsonNode> believed(SignedMessage message, String deploymentId, Predicate<String> signers) {
    try {
      JsonNode fields = JsonMapper.shared().readTree(message.content());
      PgpCertificate signer = PgpCertificate.stored(fields.path("signer").asString());
      return signers.test(signer.fingerprint())
              && message.isByPrimaryKeyOf(signer)
              && fields.path("kind").asString().equals(KIND)
              && fields.path("deployment").asString().equals(deploymentId)
          ? Optional.of(fields)
          : Optional.empty();
    } catch (RuntimeException malformed) {
      return Optional.empty();
    }
  }
}
