package io.sealgate.gateway.roots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ReadLeaseRequest;
import io.sealgate.contract.ReadLeaseResponse;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RootCacheTest {
  private static final Duration TERM = Duration.ofMillis(200);
  private static final LookupRequest KEY =
      LookupRequest.newBuilder().setVolume("bucket").setKey("key").build();

  private final OwnCommits commits = new OwnCommits();
  private final Service service = new Service();
  private long nanos = Long.MAX_VALUE - TERM.toNanos() / 2;
  private long turn = 1;
  private final RootCache cache = new RootCache(service, commits, () -> turn, () -> nanos, 1 << 20);

  private static final class Service implements RootCache.Service {
    String etag = "first";
    long token = 1;
    int lookups;
    int holds;
    int grants;
    boolean cutOff;
    boolean readOnly;
    Runnable beforeReply = () -> {};

    @Override
    public LookupResult lookup(LookupRequest request) throws UnavailableException {
      lookups++;
      return reply(
          LookupResult.newBuilder()
              .setVolume(Volume.newBuilder().setName("bucket"))
              .setObject(ObjectEntry.newBuilder().setEtag(etag))
              .build());
    }

    @Override
    public ReadLeaseResponse hold(ReadLeaseRequest.Builder request) throws UnavailableException {
      holds++;
      grants += request.hasToken() ? 0 : 1;
      if (readOnly) {
        throw new UnavailableException("the disk is full");
      }
      return reply(
          request.hasToken() && request.getToken() != token
              ? ReadLeaseResponse.getDefaultInstance()
              : ReadLeaseResponse.newBuilder()
                  .setToken(token)
                  .setValidMillis(TERM.toMillis())
                  .build());
    }

    private <T> T reply(T answer) throws UnavailableException {
      if (cutOff) {
        throw new UnavailableException("cut off");
      }
      Runnable meanwhile = beforeReply;
      beforeReply = () -> {};
      meanwhile.run();
      return answer;
    }
  }

  @Test
  void objectsThatAreReadOnceOrSeldomTakeNoLease() throws Exception {
    for (int i = 0; i < 100; i++) {
      cache.lookup(KEY.toBuilder().setKey("key" + i).build());
      read();
      pass(Duration.ofMillis(100));
    }

    assertThat(service.holds).isZero();
    assertThat(service.lookups).isEqualTo(200);
  }

  @Test
  void aSecondOfReadsCostsTenRenewalsAndNoLookup() throws Exception {
    heat();

    readFor(Duration.ofSeconds(1));

    assertThat(service.lookups).isZero();
    assertThat(service.holds).isBetween(9, 10);
  }

  @Test
  void anAnswerFromMemoryHasTheLatestTurn() throws Exception {
    heat();
    turn = 7;

    assertThat(cache.lookup(KEY).getObject().getTurn()).isEqualTo(7);
  }

  @Test
  void aGatewayThatIsCutOffAnswersNothingPastItsTerm() throws Exception {
    heat();
    service.cutOff = true;
    pass(TERM);

    assertThatThrownBy(this::read).isInstanceOf(UnavailableException.class);
  }

  @Test
  void aGatewayThatStalledLearnsOfAnothersWrite() throws Exception {
    heat();

    writeElsewhere("second");

    assertThat(read()).isEqualTo("second");
  }

  @Test
  void aRenewalThatWasHeldBackCountsFromItsAsking() throws Exception {
    heat();
    pass(TERM);
    service.beforeReply = () -> writeElsewhere("second");

    assertThat(read()).isEqualTo("second");
  }

  @Test
  void entriesOutliveALapseButNotANewGrant() throws Exception {
    LookupRequest other = KEY.toBuilder().setKey("other").build();
    heat();
    cache.lookup(other);
    pass(Duration.ofMinutes(1));
    heat();
    assertThat(cache.lookup(other).getObject().getEtag()).isEqualTo("first");
    assertThat(service.lookups).isZero();

    writeElsewhere("second");
    readFor(ReadLease.SHORTEST_REST.plusSeconds(1));

    assertThat(cache.lookup(other).getObject().getEtag()).isEqualTo("second");
  }

  @Test
  void nothingIsServedFromMemoryWhileAnOwnCommitIsInDoubt() throws Exception {
    heat();

    commits.sending("key");
    assertThat(read()).isEqualTo("first");
    service.etag = "second";
    assertThat(read()).isEqualTo("second");
    commits.decided("key");

    readFor(Duration.ofMillis(50));
    assertThat(service.lookups).isEqualTo(3);
  }

  @Test
  void aLookupThatAnOwnCommitOvertookIsNotKept() throws Exception {
    heat();
    commits.sending("key");
    commits.decided("key");
    service.beforeReply =
        () -> {
          commits.sending("key");
          service.etag = "second";
          commits.decided("key");
        };

    assertThat(read()).isEqualTo("first");
    assertThat(read()).isEqualTo("second");
  }

  @Test
  void aBucketThatAnotherGatewayKeepsWritingIsLeasedLessAndLessOften() throws Exception {
    heat();

    for (int second = 0; second < 600; second++) {
      writeElsewhere("written at " + second);
      readFor(Duration.ofSeconds(1).minus(TERM));
    }

    // Seven leases, each with a second of renewals at most.
    assertThat(service.holds).isBetween(7, 7 * 10);
  }

  @Test
  void readsGoOnWhileTheDatabaseCannotWrite() throws Exception {
    heat();
    service.readOnly = true;
    writeElsewhere("second");

    readFor(ReadLease.SHORTEST_REST);

    assertThat(service.holds).isOne();
  }

  @Test
  void manyBucketsThatAreWrittenElsewhereAreLeasedAgainOneAtATime() throws Exception {
    for (int step = 0; step < 60 * 20; step++) {
      if (step % (12 * 20) == 0) {
        service.token++;
      }
      for (int bucket = 0; bucket < 30; bucket++) {
        cache.lookup(KEY.toBuilder().setVolume("bucket" + bucket).build());
      }
      pass(Duration.ofMillis(50));
    }

    assertThat(service.grants).isBetween(30 + 6, 30 + 12);
  }

  private void heat() throws Exception {
    for (int i = 0; i <= ReadLease.LEAST_REPEATS_A_SECOND; i++) {
      read();
    }
    service.lookups = 0;
    service.holds = 0;
  }

  /** The service ends the lease, and waits it out. */
  private void writeElsewhere(String etag) {
    service.token++;
    pass(TERM);
    service.etag = etag;
  }

  private void readFor(Duration time) throws Exception {
    for (int step = 0; step < time.toMillis() / 10; step++) {
      assertThat(read()).isEqualTo(service.etag);
      pass(Duration.ofMillis(10));
    }
  }

  private String read() throws UnavailableException {
    return cache.lookup(KEY).getObject().getEtag();
  }

  private void pass(Duration time) {
    nanos += time.toNanos();
  }
}
