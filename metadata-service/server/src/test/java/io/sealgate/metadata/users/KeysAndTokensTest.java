package io.sealgate.metadata.users;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestReporter;
import io.sealgate.metadata.testing.TestUser;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class KeysAndTokensTest {
  private final AdminClient admin = SERVICE.admin();
  private final TestUser user = TestUser.member(SERVICE);
  private final String keys = user.path() + "/access-keys";
  private final String tokens = user.path() + "/tokens";

  @Test
  void anAccessKeyEndsWhenItExpires() {
    JsonNode key = admin.post(keys, "{'expiresInSeconds':86400}").done();
    String id = key.get("accessKeyId").asString();
    assertThat(Duration.between(time(key, "createdAt"), time(key, "expiresAt")).toHours())
        .isEqualTo(24);
    assertThat(user.credential(id).hasUser()).isTrue();

    expire("access_keys", id);

    assertThat(user.credential(id).hasUser()).isFalse();
    assertThat(admin.get(keys).done().get(0).get("expired").asBoolean()).isTrue();
  }

  @Test
  void aLeaseDoesNotOutlastTheKey() {
    String id = user.newAccessKey();

    SITE.sql()
        .sql("UPDATE access_keys SET expires_at = now() + interval '2 s' WHERE id = ?")
        .param(id)
        .update();

    assertThat(user.credential(id).getValidMillis()).isLessThanOrEqualTo(2000);
  }

  @Test
  void aKeysLastUseIsWhatAGatewayReports() {
    String used = user.newAccessKey();
    user.credential(user.newAccessKey());

    try (TestReporter gateway = new TestReporter(SERVICE)) {
      gateway.send(gateway.next().addUsedAccessKeyIds(used).addUsedAccessKeyIds("\0"));
    }

    assertThat(admin.get(keys).done().values())
        .extracting(key -> key.has("lastUsedAt"))
        .containsExactly(true, false);
  }

  @Test
  void aTokenWorksUntilItExpiresOrIsDeleted() {
    JsonNode expiring = admin.post(tokens, "{'label':'büro <1>','expiresInSeconds':3600}").done();
    JsonNode deleted = admin.post(tokens, "").done();
    assertThat(expiring.has("lastUsedAt")).isFalse();
    assertThat(me(expiring).done().get("name").asString()).isEqualTo(user.name());
    me(deleted).assertDone();

    expire("api_tokens", expiring.get("id").asString());
    admin.delete(tokens + "/" + deleted.get("id").asString()).assertDone();

    me(expiring).assertProblem(401, "not valid");
    me(deleted).assertProblem(401, "not valid");
    JsonNode listed = admin.get(tokens).done().get(1);
    assertThat(listed.get("label").asString()).isEqualTo("büro <1>");
    assertThat(listed.has("lastUsedAt")).isTrue();
  }

  @Test
  void anotherUsersKeyOrTokenIsNotFoundUnderOnesOwnName() {
    TestUser other = TestUser.member(SERVICE);
    String key = other.newAccessKey();
    String token = admin.get(other.path() + "/tokens").done().get(0).get("id").asString();

    user.api().delete(keys + "/" + key).assertProblem(404, "no such access key");
    user.api().delete(tokens + "/" + token).assertProblem(404, "no such token");

    other.api().delete(other.path() + "/access-keys/" + key).assertDone();
    assertThat(other.credential(key).hasUser()).isFalse();
  }

  @Test
  void badExpiriesAndLabelsMakeNothing() {
    for (long seconds : List.of(0L, -1L, Long.MAX_VALUE)) {
      admin.post(keys, "{'expiresInSeconds':" + seconds + "}").assertProblem(400, "expiry");
      admin.post(tokens, "{'expiresInSeconds':" + seconds + "}").assertProblem(400, "expiry");
    }
    for (String label : List.of("", "a\\u0000", "a\\n", "\\ud800", "a".repeat(129))) {
      admin.post(tokens, "{'label':'" + label + "'}").assertProblem(400, "label");
    }

    assertThat(admin.get(keys).done()).isEmpty();
    assertThat(admin.get(tokens).done()).hasSize(1);
  }

  private AdminClient.Reply me(JsonNode token) {
    return admin.withToken(token.get("token").asString()).get("/api/v1/me");
  }

  private static Instant time(JsonNode item, String field) {
    return Instant.parse(item.get(field).asString());
  }

  private static void expire(String table, String id) {
    SITE.sql().sql("UPDATE " + table + " SET expires_at = now() WHERE id = ?").param(id).update();
  }
}
