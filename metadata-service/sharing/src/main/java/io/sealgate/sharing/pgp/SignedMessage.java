package io.sealgate.sharing.pgp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.openpgp.PGPLiteralData;
import org.bouncycastle.openpgp.PGPObjectFactory;
import org.bouncycastle.openpgp.PGPOnePassSignatureList;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;

/** A message with one signature, which has not been checked yet. */
public final class SignedMessage {
  private final byte[] content;
  private final byte[] signature;

  private SignedMessage(byte[] content, byte[] signature) {
    this.content = content;
    this.signature = signature;
  }

  /** Reads what {@link PgpIdentity#signMessage} made. Empty if the text is anything else. */
  public static Optional<SignedMessage> parse(String text) {
    try {
      List<byte[]> blocks = Armor.blocks(text.getBytes(UTF_8));
      PGPObjectFactory packets = new BcPGPObjectFactory(blocks.getFirst());
      if (blocks.size() == 1
          && packets.nextObject() instanceof PGPOnePassSignatureList
          && packets.nextObject() instanceof PGPLiteralData literal) {
        byte[] content = literal.getDataStream().readAllBytes();
        if (packets.nextObject() instanceof PGPSignatureList list && list.size() == 1) {
          return Optional.of(new SignedMessage(content, list.get(0).getEncoded()));
        }
      }
      return Optional.empty();
    } catch (IOException | RuntimeException malformed) {
      return Optional.empty();
    }
  }

  public byte[] content() {
    return content.clone();
  }

  public boolean isBy(PgpCertificate signer) {
    return signer.hasSigned(content, signature);
  }
}
