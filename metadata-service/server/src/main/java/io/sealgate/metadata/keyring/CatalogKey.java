package io.sealgate.metadata.keyring;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.keys.WrappingKey;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The key that wraps the catalog's secrets. Each master key has its own, made at random. */
public final class CatalogKey {
  private static final String FORMER_KEY_LABEL = "CATALOG_KEY:";

  private final Secret secret;
  private final ByteString id;
  private final WrappingKey wrapping;

  public CatalogKey(Secret secret) {
    this.secret = secret;
    this.id = ByteString.copyFrom(secret.fingerprint(), 0, Wrapped.KEY_ID_BYTES);
    this.wrapping = new WrappingKey(secret);
  }

  public ByteString id() {
    return id;
  }

  public byte[] wrap(String label, Secret content) {
    byte[] header = Wrapped.header(id, label);
    byte[] sealed = wrapping.seal(header, content);
    return ByteBuffer.allocate(header.length + sealed.length).put(header).put(sealed).array();
  }

  /** Empty if it was changed, or made under another key. */
  public Optional<Secret> unwrap(Wrapped wrapped) {
    return wrapping.open(
        Wrapped.header(wrapped.keyId(), wrapped.label()), wrapped.sealed().toByteArray());
  }

  /** Only ever the older under the newer, or an old master key would lead to new secrets. */
  public byte[] wrapFormer(CatalogKey former) {
    return wrap(FORMER_KEY_LABEL, former.secret);
  }
}
