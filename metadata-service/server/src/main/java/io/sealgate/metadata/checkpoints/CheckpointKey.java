package io.sealgate.metadata.checkpoints;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.keyproviders.Fingerprint;
import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keyproviders.KeyProviders;
import io.sealgate.metadata.keyproviders.SealedKey;
import io.sealgate.metadata.keyring.CatalogKey;
import io.sealgate.metadata.keyring.Generation;
import io.sealgate.metadata.keyring.Wrapped;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.keys.WrappingKey;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import io.sealgate.sharing.checkpoint.CheckpointHead.ForEscrow;
import io.sealgate.sharing.checkpoint.CheckpointHead.ForMasterKey;
import io.sealgate.sharing.pgp.PgpCertificate;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;

/** The random key of one checkpoint, which seals its pieces and nothing of any other. */
public final class CheckpointKey {
  /** A nonce and a tag. */
  static final int OVERHEAD_BYTES = 28;

  private static final String LABEL = "CHECKPOINT_KEY:";

  private final Secret secret;
  private final WrappingKey pieces;

  public CheckpointKey(Secret secret) {
    this.secret = secret;
    this.pieces = new WrappingKey(secret.deriveText("sealgate checkpoint pieces v1"));
  }

  /**
   * Calls the provider that holds the master key. That key vouches for the head's signer too, so
   * that whoever has it needs no kit.
   */
  public static CheckpointKey openWithMasterKey(CheckpointHead head, KeyProviders providers) {
    ForMasterKey way = head.masterKey();
    if (Wrapped.parse(decode(way.wrappedKey()))
        .filter(key -> key.label().equals(LABEL + head.signer()))
        .isEmpty()) {
      throw KeyProviderException.refused(
          "Checkpoint %s was signed by someone else than the deployment.".formatted(head.number()));
    }
    Secret catalogKey =
        providers
            .holding(way.provider(), way.providerType())
            .open(
                new SealedKey(
                    new Fingerprint(way.fingerprint()),
                    way.reference(),
                    ByteString.copyFrom(decode(way.sealedCatalogKey()))));
    return new CheckpointKey(unwrap(new CatalogKey(catalogKey), way.wrappedKey()));
  }

  /** The catalog key that was current, for someone who has come by way of the escrow key. */
  public CatalogKey catalogKey(ForEscrow way) {
    return new CatalogKey(unwrap(new CatalogKey(secret), way.wrappedCatalogKey()));
  }

  ForMasterKey forMasterKey(Generation current, CatalogKey catalogKey, String signer) {
    SealedKey sealed = current.sealed();
    return new ForMasterKey(
        current.provider(),
        current.providerType(),
        sealed.fingerprint().hex(),
        sealed.reference(),
        encode(sealed.ciphertext().toByteArray()),
        encode(catalogKey.wrap(LABEL + signer, secret)));
  }

  ForEscrow forEscrow(PgpCertificate escrow, CatalogKey catalogKey) {
    return new ForEscrow(
        escrow.fingerprint(),
        escrow.encrypt(secret.reveal()),
        encode(new CatalogKey(secret).wrapFormer(catalogKey)));
  }

  byte[] seal(int piece, byte[] plain) {
    return pieces.seal(context(piece), Secret.of(plain));
  }

  byte[] open(int piece, byte[] sealed) throws IOException {
    return pieces
        .open(context(piece), sealed)
        .orElseThrow(() -> new IOException("piece " + piece + " of the checkpoint does not open"))
        .reveal();
  }

  private static byte[] context(int piece) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(piece).array();
  }

  private static Secret unwrap(CatalogKey key, String wrapped) {
    return Wrapped.parse(decode(wrapped))
        .flatMap(key::unwrap)
        .orElseThrow(KeyProviderException::damagedRecord);
  }

  private static String encode(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static byte[] decode(String text) {
    return Base64.getDecoder().decode(text);
  }
}
