package io.sealgate.metadata.grants;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.sealgate.contract.Access;
import io.sealgate.contract.SyncCall;
import io.sealgate.metadata.gateways.GatewaySync;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestReporter;
import io.sealgate.metadata.testing.TestUser;
import io.sealgate.metadata.testing.TestVolume;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class GrantsTest {
  private static final String READ = "{'access':'read'}";
  private static final String WRITE = "{'access':'write'}";

  private final AdminClient admin = SERVICE.admin();
  private final TestUser user = TestUser.member(SERVICE);
  private final String key = user.newAccessKey();
  private final TestVolume volume = SERVICE.newVolume();
  private final String grant = volume.path() + "/grants/users/" + user.name();

  @Test
  void aGrantReplacesTheOneBeforeAndGoesWithARevoke() {
    admin.put(grant, WRITE).assertDone();
    assertThat(right()).isEqualTo(Access.WRITE_ACCESS);

    JsonNode lowered = admin.put(grant, READ).done();
    assertThat(right()).isEqualTo(Access.READ_ACCESS);
    assertThat(admin.get(volume.path() + "/grants").done()).containsExactly(lowered);

    assertThat(admin.delete(grant + "?mode=drop").done().get("stillAllowedAs")).isEmpty();
    assertThat(right()).isEqualTo(Access.NO_ACCESS);
    admin.delete(grant).assertProblem(404, "has no grant");
  }

  @Test
  void theBestRightHoldsAndARevokeNamesWhatIsLeft() {
    String group = groupThatWrites();
    admin.put(grant, READ).assertDone();
    assertThat(right()).isEqualTo(Access.WRITE_ACCESS);

    assertThat(admin.delete(grant).done().get("stillAllowedAs").values())
        .extracting(JsonNode::asString)
        .containsExactly("group:" + group);
    admin.delete(grant).assertProblem(404, "still has access as group:" + group);

    admin.delete("/api/v1/groups/" + group + "/members/" + user.name()).assertDone();
    assertThat(right()).isEqualTo(Access.NO_ACCESS);
  }

  @Test
  void aGroupsGrantsGoWithIt() {
    admin.delete("/api/v1/groups/" + groupThatWrites()).assertDone();

    assertThat(right()).isEqualTo(Access.NO_ACCESS);
    assertThat(admin.get(volume.path() + "/grants").done()).isEmpty();
  }

  @Test
  void aFormerOwnerKeepsNothing() {
    admin.put(grant, READ).assertDone();
    admin.put(volume.path() + "/owner", "{'owner':'" + user.name() + "'}").assertDone();
    assertThat(right()).isEqualTo(Access.OWNER_ACCESS);

    admin.put(volume.path() + "/owner", "{'owner':'admin'}").assertDone();

    assertThat(right()).isEqualTo(Access.NO_ACCESS);
  }

  @Test
  void whatCannotBeDoneIsRefusedAndTheGrantStays() {
    admin.put(grant, READ).assertDone();
    String users = volume.path() + "/grants/users/";

    for (String mode : List.of("soon", "")) {
      admin.delete(grant + "?mode=" + mode).assertProblem(400, "drop, lazy or now");
    }
    admin.put(grant, "{'access':'owner'}").assertProblem(400, "read or write");
    admin.put(users + "nobody", READ).assertProblem(404, "no user nobody");
    admin.put(users + "admin", READ).assertProblem(409, "owns the volume");
    admin
        .put(users + TestUser.create(SERVICE, "auditor").name(), READ)
        .assertProblem(409, "auditor");
    admin.put(volume.path() + "/grants/groups/nobody", READ).assertProblem(404, "no group nobody");
    admin
        .put(
            SERVICE.newDisk().path() + "/grants/users/" + user.name(),
            "{'access':'read','file':'a'}")
        .assertProblem(400, "has no files");
    admin.put(grant, "{'access':'read','file':'absent'}").assertProblem(404, "no such file");
    admin.put(grant, "{'access':'write','file':'a'}").assertProblem(400, "only for reading");

    assertThat(right()).isEqualTo(Access.READ_ACCESS);
  }

  @Test
  void gatewaysAreCalledOnOnceTheGrantIsGone() {
    admin.put(grant, READ).assertDone();
    try (TestReporter gateway = new TestReporter(SERVICE)) {
      CompletableFuture<AdminClient.Reply> revoke =
          CompletableFuture.supplyAsync(() -> admin.delete(grant));

      SyncCall call = gateway.awaitCall().getCalls(0);
      assertThat(call.getDropCredentials()).isTrue();
      assertThat(right()).isEqualTo(Access.NO_ACCESS);
      gateway.send(gateway.next().putAnswers(call.getId(), true));

      revoke.join().assertDone();
    }
  }

  @Test
  void aGatewayThatIsStillAtAWriteIsCalledOnAgain() {
    admin.put(grant, WRITE).assertDone();
    try (TestReporter gateway = new TestReporter(SERVICE)) {
      CompletableFuture<AdminClient.Reply> revoke =
          CompletableFuture.supplyAsync(() -> admin.delete(grant));

      gateway.send(gateway.next().putAnswers(gateway.awaitCall().getCalls(0).getId(), false));
      SyncCall again = gateway.awaitCall().getCalls(0);
      assertThat(revoke).isNotDone();
      gateway.send(gateway.next().putAnswers(again.getId(), true));

      revoke.join().assertDone();
    }
  }

  @Test
  @Tag("full")
  void aWriteThatStaysStalledFailsTheRevokeThoughTheGrantIsGone() {
    admin.put(grant, WRITE).assertDone();
    try (TestReporter gateway = new TestReporter(SERVICE)) {
      CompletableFuture<AdminClient.Reply> revoke =
          CompletableFuture.supplyAsync(() -> admin.delete(grant));

      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> {
            for (SyncCall call : gateway.look(Map.of()).getCallsList()) {
              gateway.send(gateway.next().putAnswers(call.getId(), false));
            }
            return revoke.isDone();
          });

      revoke.join().assertProblem(503, "may yet land");
      assertThat(right()).isEqualTo(Access.NO_ACCESS);
    }
  }

  @Test
  void aGatewayThatDoesNotAnswerHasItsLeaseWaitedOut() {
    admin.put(grant, READ).assertDone();
    try (TestReporter silent = new TestReporter(SERVICE)) {
      silent.send(silent.next());
      long startNanos = System.nanoTime();

      admin.delete(grant).assertDone();

      assertThat(Duration.ofNanos(System.nanoTime() - startNanos))
          .isGreaterThan(GatewaySync.CREDENTIAL_LEASE);
    }
  }

  private String groupThatWrites() {
    String group = TestUser.unique("writers");
    admin.post("/api/v1/groups", "{'name':'" + group + "'}").assertDone();
    admin.put("/api/v1/groups/" + group + "/members/" + user.name(), "").assertDone();
    admin.put(volume.path() + "/grants/groups/" + group, WRITE).assertDone();
    return group;
  }

  private Access right() {
    return user.credential(key).getUser().getRightsOrDefault(volume.id(), Access.NO_ACCESS);
  }
}
