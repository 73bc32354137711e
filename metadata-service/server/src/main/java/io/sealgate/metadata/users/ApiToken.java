package io.sealgate.metadata.users;

import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.keys.Secret;

/** A bearer token, and the id that names it in lists and logs. */
public record ApiToken(String id, Secret secret) {
  public static ApiToken generate() {
    return new ApiToken(
        "ST" + Randomness.text(Randomness.CAPITALS_AND_DIGITS, 18), Secret.randomText());
  }
}
