package io.sealgate.metadata.login;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.metadata.keys.Secret;
import org.junit.jupiter.api.Test;

class PasswordHashTest {
  private static final Secret PASSWORD = Secret.ofText("password");

  @Test
  void readsAHashOfTheReferenceImplementation() {
    String reference =
        "$argon2id$v=19$m=65536,t=2,p=1$c29tZXNhbHQ$CTFhFdXPJO1aFaMaO6Mm5c8y7cJHAph8ArZWb2GRPPc";

    assertThat(PasswordHash.matches(reference, PASSWORD)).isTrue();
    assertThat(PasswordHash.matches(reference, Secret.ofText("Password"))).isFalse();
  }

  @Test
  void eachHashHasItsOwnSalt() {
    String hash = PasswordHash.of(PASSWORD);

    assertThat(PasswordHash.of(PASSWORD)).isNotEqualTo(hash);
    assertThat(PasswordHash.matches(hash, PASSWORD)).isTrue();
  }
}
