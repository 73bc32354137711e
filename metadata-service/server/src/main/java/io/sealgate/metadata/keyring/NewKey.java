package io.sealgate.metadata.keyring;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.keyproviders.KeyProvider;
import io.sealgate.metadata.keyproviders.SealedKey;
import io.sealgate.metadata.keys.Secret;

/** A master key that its provider holds, and a catalog key under it, not yet in the database. */
public record NewKey(KeyProvider provider, ByteString catalogKeyId, SealedKey sealed) {
  public static NewKey make(KeyProvider provider, KeyProvider.Choice choice) {
    Secret catalogKey = Secret.randomKey();
    return new NewKey(provider, new CatalogKey(catalogKey).id(), provider.seal(catalogKey, choice));
  }
}
