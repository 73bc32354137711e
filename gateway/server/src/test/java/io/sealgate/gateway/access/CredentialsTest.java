package io.sealgate.gateway.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.GetCredentialResponse;
import io.sealgate.contract.User;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CredentialsTest {
  private static final Duration LEASE = Duration.ofSeconds(5);

  private long nanos;
  private int asked;
  private Runnable whileAsking = () -> {};
  private final Credentials credentials = new Credentials(this::answer, () -> nanos);

  @Test
  void aCredentialIsKeptForItsLeaseAndNoLonger() throws IOException {
    Credential first = find();
    nanos += LEASE.toNanos() - 1;
    assertThat(find()).isSameAs(first);

    nanos++;

    assertThat(first.isCurrent()).isFalse();
    assertThat(first.tryBeginChange()).isFalse();
    assertThat(find().isCurrent()).isTrue();
    assertThat(asked).isEqualTo(2);
  }

  @Test
  void theLeaseRunsFromBeforeTheQuestion() throws IOException {
    whileAsking = () -> nanos += LEASE.toNanos();

    assertThat(find().isCurrent()).isFalse();
  }

  @Test
  void anAnswerThatCrossesADropIsNotActedOn() throws IOException {
    whileAsking = () -> credentials.dropAll(Duration.ZERO);

    assertThat(find().isCurrent()).isFalse();
  }

  @Test
  void aDropIsConfirmedOnlyOnceEveryEarlierChangeHasEnded() throws IOException {
    Credential credential = find();
    assertThat(credential.tryBeginChange()).isTrue();

    assertThat(credentials.dropAll(Duration.ZERO)).isFalse();
    assertThat(credential.tryBeginChange()).isFalse();
    assertThat(credentials.dropAll(Duration.ZERO)).isFalse();
    credential.endChange();

    assertThat(credentials.dropAll(Duration.ZERO)).isTrue();
  }

  @Test
  void aKeyIsNamedAsUsedOnceForEachLease() throws IOException {
    find();
    assertThat(credentials.takeUsedKeyIds()).isEmpty();

    find().noteUse();
    assertThat(credentials.takeUsedKeyIds()).containsExactly("key");
    find().noteUse();
    assertThat(credentials.takeUsedKeyIds()).isEmpty();

    nanos += LEASE.toNanos();
    find().noteUse();
    assertThat(credentials.takeUsedKeyIds()).containsExactly("key");
  }

  private Credential find() throws IOException {
    return credentials.find("key").orElseThrow();
  }

  private GetCredentialResponse answer(String id) {
    asked++;
    whileAsking.run();
    return GetCredentialResponse.newBuilder()
        .setUser(User.newBuilder().setName("owner of " + id))
        .setValidMillis(LEASE.toMillis())
        .build();
  }
}
