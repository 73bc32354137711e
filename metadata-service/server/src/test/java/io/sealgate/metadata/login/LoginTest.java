package io.sealgate.metadata.login;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestUser;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LoginTest {
  private static final String PASSWORD = "correct horse, café";

  private final AdminClient admin = SERVICE.admin();
  private final TestUser user = TestUser.member(SERVICE);
  private final String password = user.path() + "/password";

  @BeforeEach
  void setPassword() {
    SITE.sql().sql("DELETE FROM login_attempts").update();
    admin.put(password, "{'password':'" + PASSWORD + "'}").assertDone();
  }

  @Test
  void aLoginLastsTwelveHoursOrUntilLogout() {
    JsonNode login = logIn(user.name(), PASSWORD).done();
    AdminClient session = admin.withToken(login.get("token").asString());

    assertThat(
            Duration.between(
                    Instant.parse(login.get("createdAt").asString()),
                    Instant.parse(login.get("expiresAt").asString()))
                .toHours())
        .isEqualTo(12);
    assertThat(session.get("/api/v1/me").done().get("name").asString()).isEqualTo(user.name());
    session.post("/api/v1/logout", "").assertDone();
    session.get("/api/v1/me").assertProblem(401, "not valid");
    user.api().post("/api/v1/logout", "").assertProblem(409, "did not come from a login");
  }

  @Test
  void everyFailureLooksTheSameAndOnlyTheLogHasItsCause() {
    AdminClient.Reply wrong = logIn(user.name(), "wrong");
    wrong.assertProblem(401, "user name or the password is wrong");
    admin.patch(user.path(), "{'disabled':true}").assertDone();

    assertThat(
            List.of(
                logIn(user.name(), PASSWORD), logIn("admin", ""), logIn("no\\u0000body", PASSWORD)))
        .allSatisfy(reply -> assertThat(reply.body()).isEqualTo(wrong.body()));
    assertThat(admin.get("/api/v1/audit?action=login.fail&limit=4").done().values())
        .extracting(entry -> entry.get("details").asString())
        .containsExactly(
            failure("unknown user"),
            failure("no password"),
            failure("disabled"),
            failure("wrong password"));
    admin.anonymous().post("/api/v1/auth/login", "{}").assertProblem(400, "a user and a password");
  }

  @Test
  void aNameThatHasHadItsShareOfFailuresMustWait() {
    TestUser other = TestUser.member(SERVICE);
    logIn(user.name(), "wrong").assertProblem(401, "wrong");
    owe("user:%", "1 hour");

    logIn(user.name(), PASSWORD).assertProblem(429, "try again in");
    user.api().put(password, change(PASSWORD)).assertProblem(429, "try again in");
    logIn(other.name(), "wrong").assertProblem(401, "wrong");

    owe("user:%", "4 minutes");
    logIn(user.name(), PASSWORD).assertDone();
  }

  @Test
  void aNameHasFiveGuessesAndOneMoreEachMinuteWhetherOrNotItIsAUsers() {
    for (String name : List.of(user.name(), "stranger")) {
      Instant start = Instant.now();

      long checked =
          IntStream.range(0, 7).filter(guess -> logIn(name, "wrong").status() == 401).count();

      assertThat(checked)
          .isBetween(5L, 5 + Duration.between(start, Instant.now()).plusSeconds(1).toMinutes());
    }
  }

  @Test
  void anAddressThatHasHadItsShareMustWaitWhateverTheName() {
    logIn("stranger", "wrong").assertProblem(401, "wrong");
    owe("address:%", "1 hour");

    logIn(user.name(), PASSWORD).assertProblem(429, "try again in");
    user.api().get("/api/v1/me").assertDone();
  }

  @Test
  void aChangeNeedsTheCurrentPasswordAndEndsOtherLogins() {
    AdminClient here = session();
    AdminClient elsewhere = session();

    here.put(password, "{'password':'another long one'}").assertProblem(400, "current password");
    here.put(password, change("wrong")).assertProblem(403, "current password is wrong");
    here.put(password, change(PASSWORD)).assertDone();

    here.get("/api/v1/me").assertDone();
    elsewhere.get("/api/v1/me").assertProblem(401, "not valid");
    logIn(user.name(), PASSWORD).assertProblem(401, "wrong");
    logIn(user.name(), "another long one").assertDone();

    admin.delete(password).assertDone();
    here.get("/api/v1/me").assertProblem(401, "not valid");
    logIn(user.name(), "another long one").assertProblem(401, "wrong");
  }

  @Test
  void unfitPasswordsAreRefusedAndTheOldOneStays() {
    for (String unfit :
        List.of("", "eleven char", "a".repeat(257), "twelve chars\\n", "twelve chars\\ud800")) {
      admin.put(password, "{'password':'" + unfit + "'}").assertProblem(400, "12 to 256");
    }

    logIn(user.name(), "correct horse, cafe\\u0301").assertDone();
  }

  @Test
  void theDatabaseHoldsNoPasswordTokenOrSecretKey() throws IOException {
    String token = logIn(user.name(), PASSWORD).done().get("token").asString();
    String secretKey =
        admin.post(user.path() + "/access-keys", "").done().get("secretAccessKey").asString();
    logIn("typed-as-the-name", "a wrong guess").assertProblem(401, "wrong");

    String dump = SITE.dump();

    assertThat(dump.contains("$argon2id$v=19$m=19456,t=2,p=1$")).isTrue();
    assertThat(List.of("correct horse", token, secretKey, "typed-as-the-name", "a wrong guess"))
        .noneMatch(secret ->
            dump.contains(secret)
                || dump.contains(HexFormat.of().formatHex(secret.getBytes(UTF_8))));
  }

  private AdminClient session() {
    return admin.withToken(logIn(user.name(), PASSWORD).done().get("token").asString());
  }

  private AdminClient.Reply logIn(String name, String guess) {
    return admin
        .anonymous()
        .post("/api/v1/auth/login", "{'user':'%s','password':'%s'}".formatted(name, guess));
  }

  private static String change(String current) {
    return "{'password':'another long one','currentPassword':'" + current + "'}";
  }

  private static String failure(String cause) {
    return "{\"address\":\"127.0.0.1\",\"cause\":\"" + cause + "\"}";
  }

  /** Stands for earlier failures, so that no test has to outrun the clock. */
  private static void owe(String sources, String interval) {
    int changed =
        SITE.sql()
            .sql("UPDATE login_attempts SET clear_at = now() + ?::interval WHERE source LIKE ?")
            .params(interval, sources)
            .update();
    assertThat(changed).isPositive();
  }
}
