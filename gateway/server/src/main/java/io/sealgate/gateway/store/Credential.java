package io.sealgate.gateway.store;

import io.sealgate.contract.User;

/** The owner and the secret of an access key. */
public record Credential(User user, String secretAccessKey) {
  @Override
  public String toString() {
    return "Credential[" + user.getName() + "]";
  }
}
