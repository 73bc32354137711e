package io.sealgate.metadata.users;

import com.google.common.base.Suppliers;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.keys.ServiceKeys;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * An S3 key for each token and each share link, with which the service signs in its user's name.
 * Gateways judge it as any other key of that user's. No user is ever shown its secret.
 */
@Component
public final class RelayKeys {
  /** No access key's id begins so, and no token's. */
  static final String LINK_ID_PREFIX = "SL";

  private final Supplier<Secret> seed;

  RelayKeys(ServiceKeys keys) {
    this.seed = Suppliers.memoize(() -> keys.load("relay", Secret::randomKey));
  }

  public static String newLinkId() {
    return LINK_ID_PREFIX + Randomness.text(Randomness.CAPITALS_AND_DIGITS, 18);
  }

  /** Call it outside any transaction. */
  public AccessKey of(String id) {
    return new AccessKey(id, seed.get().deriveText("sealgate relay key v1 " + id));
  }
}
