package io.sealgate.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Attestation;
import io.sealgate.sharing.pgp.PgpCertificate;
import io.sealgate.sharing.pgp.PgpIdentity;
import java.nio.ByteBuffer;

/**
 * What a writer signs: that this root is the content of this file.
 *
 * @param key empty for a block volume
 */
public record RootClaim(long volumeId, String key, ByteString root) {
  private static final byte[] LABEL = "sealgate root claim v1\0".getBytes(UTF_8);

  public Attestation signedBy(PgpIdentity writer, long nonce) {
    return Attestation.newBuilder()
        .setSigner(writer.certificate().fingerprint())
        .setNonce(nonce)
        .setSignature(ByteString.copyFrom(writer.sign(statement(nonce))))
        .build();
  }

  public Attestation signedBy(GatewayKey gateways, long nonce) {
    return Attestation.newBuilder()
        .setNonce(nonce)
        .setSignature(ByteString.copyFrom(gateways.sign(statement(nonce))))
        .build();
  }

  public boolean isSignedBy(PgpCertificate writer, Attestation attestation) {
    return attestation.getSigner().equals(writer.fingerprint())
        && writer.hasSigned(
            statement(attestation.getNonce()), attestation.getSignature().toByteArray());
  }

  public boolean isSignedByGateway(String publicKeyHex, Attestation attestation) {
    return attestation.getSigner().isEmpty()
        && GatewayKey.verify(
            publicKeyHex,
            statement(attestation.getNonce()),
            attestation.getSignature().toByteArray());
  }

  private byte[] statement(long nonce) {
    byte[] name = key.getBytes(UTF_8);
    return ByteBuffer.allocate(
            LABEL.length + 2 * Long.BYTES + Integer.BYTES + name.length + root.size())
        .put(LABEL)
        .putLong(volumeId)
        .putLong(nonce)
        .putInt(name.length)
        .put(name)
        .put(root.toByteArray())
        .array();
  }
}
