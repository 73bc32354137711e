package io.sealgate.metadata.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.RunningService;
import io.sealgate.metadata.testing.Shared;
import io.sealgate.metadata.testing.Site;
import io.sealgate.metadata.testing.TestUser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;

/** Every kind of caller against every route of the admin API. A route without a row fails. */
class RouteTableTest {
  /**
   * The table's columns. The owner is the member whom the path names, or whose volume it names. The
   * writer and the reader have grants on that volume. The maker may create volumes, and has no
   * other right.
   */
  private enum Column {
    ADMINISTRATOR,
    AUDITOR,
    OWNER,
    WRITER,
    READER,
    MAKER,
    NO_TOKEN
  }

  /**
   * The marks, the route, what it adds to the audit log, and a body. Where success takes a
   * provider, a gateway or a secret, =STATUS is how the route itself answers those who are let in.
   * NEW is an unused name; PGP and P256 are new public keys.
   */
  private static final String TABLE =
      """
      + + + + + + + | POST /auth/login                                | login.begin       | {'user':'admin','password':'a long password'}
      + + + + + + - | POST /logout                                    | login.end         |
      + + + + + + + | GET /auth/session                               |                   |
      + + + + + + + | POST /auth/session                              | login.begin       | {'user':'admin','password':'a long password'}
      + + + + + + + | POST /auth/password-link                        | =401              | {'link':'guessed'}
      + + + + + + - | DELETE /session                                 | login.end         |
      + + + + + + - | GET /me/files                                   |                   |
      + - - - - - - | POST /users/{user}/password-link                | password.link     |
      + + + + + + - | GET /me                                         |                   |
      + + + + + + - | GET /users                                      |                   |
      + - - - - - - | POST /users                                     | user.create       | {'name':'NEW'}
      + + + - - - - | GET /users/{user}                               |                   |
      + - - - - - - | PATCH /users/{user}                             | user.change       | {'role':'administrator'}
      + - - - - - - | DELETE /users/{user}                            | user.delete       |
      + - + - - - - | PUT /users/{user}/password                      | password.set      | {'password':'a long password'}
      + - - - - - - | DELETE /users/{user}/password                   | password.remove   |
      + + + - - - - | GET /users/{user}/access-keys                   |                   |
      + - + - - - - | POST /users/{user}/access-keys                  | access-key.create |
      + - + - - - - | DELETE /users/{user}/access-keys/{id}           | access-key.delete |
      + + + - - - - | GET /users/{user}/tokens                        |                   |
      + - + - - - - | POST /users/{user}/tokens                       | token.create      |
      + - + - - - - | DELETE /users/{user}/tokens/{id}                | token.delete      |
      + + - - - - - | GET /groups                                     |                   |
      + - - - - - - | POST /groups                                    | group.create      | {'name':'NEW'}
      + + - - - - - | GET /groups/{group}                             |                   |
      + - - - - - - | DELETE /groups/{group}                          | group.delete      |
      + - - - - - - | PUT /groups/{group}/members/{user}              | group.add         |
      + - - - - - - | DELETE /groups/{group}/members/{user}           | group.remove      |
      + + + + + + - | GET /volumes                                    |                   |
      + - - - - + - | POST /volumes                                   | volume.create     | {'name':'NEW'}
      + + + + + - - | GET /volumes/{name}                             |                   |
      + - + - - - - | PATCH /volumes/{name}                           | volume.change     | {'scheme':'compress'}
      + - + - - - - | DELETE /volumes/{name}                          | volume.delete     |
      + - - - - - - | PUT /volumes/{name}/owner                       | volume.transfer   | {'owner':'admin'}
      + + + - - - - | GET /volumes/{name}/grants                      |                   |
      + - + - - - - | PUT /volumes/{name}/grants/users/{user}         | grant.set         | {'access':'write'}
      + - + - - - - | DELETE /volumes/{name}/grants/users/{user}      | grant.revoke      |
      + - + - - - - | PUT /volumes/{name}/grants/groups/{group}       | grant.set         | {'access':'write'}
      + - + - - - - | DELETE /volumes/{name}/grants/groups/{group}    | grant.revoke      |
      + + + + + - - | GET /volumes/{name}/stats                       |                   |
      + + + + + - - | GET /volumes/{name}/stats/series                |                   |
      + + + + + - - | GET /volumes/{name}/advice                      |                   |
      + + + + + + - | GET /rewrites                                   |                   |
      + + + + + - - | GET /volumes/{name}/rewrite                     |                   |
      + - + - - - - | POST /volumes/{name}/rewrite/pause              | rewrite.pause     |
      + - + - - - - | POST /volumes/{name}/rewrite/resume             | rewrite.resume    |
      + + - - - - - | GET /checkpoints                                |                   |
      + - - - - - - | POST /checkpoints                               | checkpoint.request |
      + - - - - - - | DELETE /checkpoints/{number}                    | =404              |
      + + - - - - - | GET /checkpoint-status                          |                   |
      + - - - - - - | PUT /checkpoint-schedule                        | checkpoint.schedule | {'everySeconds':3600,'keep':2}
      + - - - - - - | POST /recovery-kit                              | recovery-kit.save |
      + + + + + + - | GET /rollback                                   |                   |
      + - - - - - - | POST /rollback/accept                           | =409              |
      + + - - - - - | GET /incarnations                               |                   |
      + - - - - - - | POST /incarnations/release                      | =409              |
      + + + + + + - | GET /scrubs                                     |                   |
      + + + + + - - | GET /volumes/{name}/scrub                       | =404              |
      + - + - - - - | POST /volumes/{name}/scrub                      | scrub.start       | {}
      + - + - - - - | POST /volumes/{name}/scrub/pause                | =409              |
      + + + + + + - | GET /scrub-schedule                             |                   |
      + - - - - - - | PUT /scrub-schedule                             | scrub.schedule    | {'everySeconds':0,'bytesPerSecond':0}
      + + - - - - - | GET /gc                                         |                   |
      + - - - - - - | POST /gc                                        | gc.start          | {}
      + + - - - - - | GET /gc-schedule                                |                   |
      + - - - - - - | PUT /gc-schedule                                | gc.schedule       | {'everySeconds':0,'uploadIdleSeconds':0}
      + - + + + - - | GET /volumes/{name}/salvage                     | =503              |
      + + - - - - - | GET /backends                                   |                   |
      + - - - - - - | POST /backends                                  | =503              | {'url':'file:///second'}
      + - - - - - - | POST /backends/{id}/adopt                       | =503              |
      + - - - - - - | PUT /backends/{id}/credentials                  | =404              | {'accessKey':'a','secretKey':'b'}
      + - - - - - - | DELETE /backends/{id}                           | =404              |
      + + - - - - - | GET /mirror                                     |                   |
      + - - - - - - | PUT /mirror                                     | backend.min-copies | {'minCopies':1}
      + + + + + - - | GET /volumes/{name}/snapshots                   |                   |
      + - + - - - - | POST /volumes/{name}/snapshots                  | snapshot.create   | {'name':'NEW'}
      + + + + + - - | GET /volumes/{name}/snapshots/{snapshot}        |                   |
      + - + - - - - | DELETE /volumes/{name}/snapshots/{snapshot}     | snapshot.delete   |
      + - + - - - - | POST /volumes/{name}/snapshots/{snapshot}/restore | snapshot.restore |
      + + + - - - - | GET /volumes/{name}/traces                      |                   |
      + - + - - - - | POST /volumes/{name}/traces                     | trace.start       | {}
      + + + - - - - | GET /volumes/{name}/traces/{id}                 |                   |
      + + + - - - - | GET /volumes/{name}/traces/{id}/csv             |                   |
      + - + - - - - | POST /volumes/{name}/traces/{id}/stop           | trace.stop        |
      + - + - - - - | DELETE /volumes/{name}/traces/{id}              | trace.delete      |
      + + + + + + + | POST /auth/oidc/start                           | =404              | {'redirectUri':'http://127.0.0.1/'}
      + + + + + + + | POST /auth/oidc/finish                          | =400              | {}
      + + - - - - - | GET /oidc                                       | =404              |
      + - - - - - - | PUT /oidc                                       | =400              | {}
      + - - - - - - | DELETE /oidc                                    | =404              |
      + + - - - - - | GET /oidc/links                                 |                   |
      + - - - - - - | PUT /oidc/links/{user}                          | =404              | {'subject':'someone'}
      + - - - - - - | DELETE /oidc/links/{user}                       | =404              |
      + + + + + + - | GET /users/{user}/public-key                    |                   |
      + - + - - - - | PUT /users/{user}/public-key                    | public-key.set    | {'publicKey':'PGP'}
      + - + - - - - | DELETE /users/{user}/public-key                 | public-key.remove |
      + + + + + + - | GET /signing-key                                |                   |
      + + + + + + - | GET /escrow                                     |                   |
      + - - - - - - | PUT /escrow                                     | escrow.set        | {'publicKey':'PGP','threshold':2,'shares':2,'replace':true}
      + - - - - - - | POST /escrow/drafts                             |                   | {'threshold':2,'shares':2}
      + + - - - - - | GET /gateway-certificates                       |                   |
      + - - - - - - | POST /gateway-certificates/{gateway}            | certificate.issue | {'publicKey':'P256'}
      + - - - - - - | POST /gateway-certificates/{gateway}/renew      | certificate.renew | {'publicKey':'P256'}
      + - - - - - - | DELETE /gateway-certificates/{gateway}          | =404              |
      + - + - - - - | GET /volumes/{name}/chap/{user}                 |                   |
      + - + - - - - | POST /volumes/{name}/chap/{user}/renew          | chap.renew        |
      + + + + + - - | GET /volumes/{name}/keys                        |                   |
      + - + - - - - | POST /volumes/{name}/keys/rotate                | key.rotate        |
      + - + - - - - | DELETE /volumes/{name}/keys/{version}           | key.destroy       |
      + + + + + - - | GET /volumes/{name}/key-schedule                |                   |
      + - + - - - - | PUT /volumes/{name}/key-schedule                | key.schedule      | {'everySeconds':3600}
      + - + - - - - | DELETE /volumes/{name}/key-schedule             | key.unschedule    |
      + - + + + - - | GET /volumes/{name}/key-object                  |                   |
      + - + - - - - | PUT /volumes/{name}/key-object                  | =400              |
      + + + - - - - | GET /volumes/{name}/hosts                       |                   |
      + - + + + - - | GET /volumes/{name}/objects                     |                   |
      + - + + + - - | GET /volumes/{name}/object                      | =400              |
      + - + + - - - | PUT /volumes/{name}/object                      | =400              |
      + - + + - - - | DELETE /volumes/{name}/object                   | =400              |
      + - + + - - - | POST /volumes/{name}/object/restore             | =400              |
      + - + + + - - | GET /volumes/{name}/versions                    |                   |
      + - + + + - - | POST /volumes/{name}/share-links                | =503              | {'key':'a'}
      + + + + + + - | GET /share-links                                |                   |
      + - + + + + - | DELETE /share-links/{id}                        | =404              |
      + + + + + - - | GET /volumes/{name}/bucket                      |                   |
      + - + - - - - | PATCH /volumes/{name}/bucket                    | bucket.change     | {'versioning':'enabled'}
      + - + - - - - | DELETE /volumes/{name}/bucket/{setting}         | bucket.change     |
      + - + + + - - | GET /volumes/{name}/files                       |                   |
      + - + + + - - | GET /volumes/{name}/file                        | =400              |
      + - + + + - - | POST /volumes/{name}/damage                     | =404              | {'key':'none'}
      - - + + - - - | POST /volumes/{name}/writers                    | =409              |
      - - + + - - - | POST /volumes/{name}/commits                    | =409              |
      + + - - - - - | GET /master-key                                 |                   |
      + - - - - - - | POST /master-key/check                          |                   |
      + - - - - - - | POST /master-key/rotate                         | master-key.rotate |
      + - - - - - - | POST /master-key/move                           | master-key.move   | {'provider':'file'}
      + + + + + + - | GET /events                                     |                   |
      + - - - - - - | POST /events/acknowledge                        | =404              | {'ids':[1]}
      + + + + + + - | GET /overview                                   |                   |
      + + - - - - - | GET /health                                     |                   |
      + - - - - - - | GET /doctor                                     |                   |
      + + - - - - - | GET /audit                                      |                   |
      + + - - - - - | GET /audit/export                               |                   |
      + + - - - - - | GET /audit/verification                         |                   |
      """;

  private static final String PASSWORD = "{'password':'a long password'}";

  record Row(String marks, String method, String route, String action, String body) {
    static Row parse(String line) {
      String[] cells = line.split(" *\\| *", -1);
      String[] words = cells[1].split(" ", -1);
      return new Row(cells[0].replace(" ", ""), words[0], "/api/v1" + words[1], cells[2], cells[3]);
    }

    @Override
    public String toString() {
      return method + " " + route;
    }
  }

  private static Site site;
  private static RunningService service;
  private static TestUser administrator;
  private static TestUser auditor;
  private static TestUser writer;
  private static TestUser reader;
  private static TestUser maker;

  /** A deployment of its own, since these requests change things that other tests rely on. */
  @BeforeAll
  static void start() throws IOException {
    site = new Site(Shared.POSTGRES);
    service = new RunningService(site);
    administrator = TestUser.create(service, "administrator");
    auditor = TestUser.create(service, "auditor");
    writer = TestUser.member(service);
    reader = TestUser.member(service);
    maker = TestUser.member(service);
    service.admin().patch(maker.path(), "{'canCreateVolumes':true}").assertDone();
    service.admin().put("/api/v1/users/admin/password", PASSWORD).assertDone();
    service
        .admin()
        .put(
            "/api/v1/escrow",
            "{'publicKey':'%s','threshold':2,'shares':3}".formatted(Scene.newPublicKey()))
        .assertDone();
  }

  @AfterAll
  static void stop() throws IOException {
    service.close();
    site.close();
  }

  static Stream<Row> rows() {
    return TABLE.lines().map(Row::parse);
  }

  @Test
  void everyRouteHasOneRow() {
    List<String> served = new ArrayList<>();
    service
        .component(RequestMappingHandlerMapping.class)
        .getHandlerMethods()
        .forEach((mapping, handler) -> {
          if (handler.getBeanType().getName().startsWith("io.sealgate.")) {
            Set<RequestMethod> methods = mapping.getMethodsCondition().getMethods();
            assertThat(methods).as("methods of %s", handler).isNotEmpty();
            methods.forEach(method ->
                mapping.getPatternValues().forEach(path -> served.add(method + " " + path)));
          }
        });

    assertThat(rows().map(Row::toString)).containsExactlyInAnyOrderElementsOf(served);
  }

  @ParameterizedTest
  @MethodSource("rows")
  void eachCallerIsAllowedOrDeniedAsTheTableSays(Row row) {
    assertThat(row.marks()).matches("[+-]{" + Column.values().length + "}");
    Scene scene = null;
    int position = 0;
    for (Column column : Column.values()) {
      scene = scene == null ? new Scene(service, row.route(), writer, reader) : scene;
      TestUser user = user(column, scene);
      AdminClient client = client(user, row);
      String body = row.body().replace("NEW", TestUser.unique("new")).replace('\'', '"');
      body =
          body.contains("PGP")
              ? body.replace("PGP", Scene.newPublicKey())
              : body.replace("P256", Scene.GATEWAY_KEY);
      JsonNode before = lastEntry();

      AdminClient.Reply reply = client.send(row.method(), scene.path, body);

      boolean allowed = row.marks().charAt(position++) == '+';
      if (allowed && row.action().startsWith("=")) {
        assertThat("=" + reply.status()).as("%s: %s", column, reply.body()).isEqualTo(row.action());
      } else if (allowed) {
        assertThat(reply.status()).as("%s: %s", column, reply.body()).isBetween(200, 204);
      } else {
        assertThat(reply.status())
            .as("%s: %s", column, reply.body())
            .isEqualTo(user == null ? 401 : 403);
      }
      JsonNode after = lastEntry();
      if (allowed && row.action().contains(".")) {
        assertThat(after.get("number").asLong()).isEqualTo(before.get("number").asLong() + 1);
        assertThat(after.get("action").asString()).isEqualTo(row.action());
        assertThat(after.get("actor").asString())
            .isEqualTo(row.action().equals("login.begin") ? "admin" : user.name());
        scene = null;
      } else {
        assertThat(after).as("the log after %s", column).isEqualTo(before);
      }
    }
  }

  @Test
  void anAuditorChangesNothingOfTheirOwnButTheirPassword() {
    TestUser self = TestUser.create(service, "auditor");

    self.api().post(self.path() + "/tokens", "").assertProblem(403, "auditor");
    self.api().post(self.path() + "/access-keys", "").assertProblem(403, "auditor");
    self.api().put(self.path() + "/password", PASSWORD).assertDone();
  }

  private static TestUser user(Column column, Scene scene) {
    return switch (column) {
      case ADMINISTRATOR -> administrator;
      case AUDITOR -> auditor;
      case OWNER -> scene.owner;
      case WRITER -> writer;
      case READER -> reader;
      case MAKER -> maker;
      case NO_TOKEN -> null;
    };
  }

  private static AdminClient client(TestUser user, Row row) {
    AdminClient admin = service.admin();
    if (user == null) {
      return admin.anonymous();
    }
    if (!row.action().equals("login.end")) {
      return user.api();
    }
    admin.put(user.path() + "/password", PASSWORD).assertDone();
    String login = "{'user':'" + user.name() + "','password':'a long password'}";
    return admin.withToken(admin.post("/api/v1/auth/login", login).done().get("token").asString());
  }

  private static JsonNode lastEntry() {
    return service.admin().get("/api/v1/audit?limit=1").done().get(0);
  }
}
