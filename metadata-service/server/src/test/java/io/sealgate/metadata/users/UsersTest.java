package io.sealgate.metadata.users;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.GetCredentialRequest;
import io.sealgate.contract.GetCredentialResponse;
import io.sealgate.contract.User;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestUser;
import io.sealgate.metadata.testing.TestVolume;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class UsersTest {
  private final AdminClient admin = SERVICE.admin();

  @Test
  void newAccessKeyReachesGateways() {
    String name = "Ann.Lee+s3@example.org";
    AdminClient.Reply created =
        admin.post("/api/v1/users", "{'name':'" + name + "','canCreateVolumes':true}");
    JsonNode key = admin.post("/api/v1/users/" + name + "/access-keys", "").json();

    assertThat(created.status()).isEqualTo(201);
    assertThat(admin.get("/api/v1/users").json().values()).contains(created.json());
    assertThat(key.get("user").asString()).isEqualTo(name);
    assertThat(key.get("secretAccessKey").asString()).matches("[A-Za-z0-9]{40}");
    assertThat(credential(key.get("accessKeyId").asString()))
        .isEqualTo(
            GetCredentialResponse.newBuilder()
                .setUser(
                    User.newBuilder().setName(name).setId(idOf(name)).setCanCreateVolumes(true))
                .setSecretAccessKey(key.get("secretAccessKey").asString())
                .setValidMillis(5000)
                .build());
  }

  @Test
  void readyFileNamesAnAdministrator() {
    GetCredentialResponse credential = credential(SERVICE.ready("accessKeyId"));

    assertThat(credential.getUser().getName()).isEqualTo("admin");
    assertThat(credential.getUser().getAdministrator()).isTrue();
    assertThat(credential.getSecretAccessKey()).isEqualTo(SERVICE.ready("secretAccessKey"));
  }

  @Test
  void unknownAccessKeyHasNoUser() {
    assertThat(credential("A".repeat(20)).hasUser()).isFalse();
    assertThat(credential("\0").hasUser()).isFalse();
  }

  @Test
  void namesAreCheckedAndUnique() {
    for (String name :
        List.of("", "-flag", "..", "a b", "a/b", "a\\n", "a\\u0000", "f".repeat(129))) {
      admin.post("/api/v1/users", "{'name':'" + name + "'}").assertProblem(400, "user name");
    }
    String longest = "{'name':'" + "0f".repeat(64) + "'}";
    assertThat(admin.post("/api/v1/users", longest).json().get("canCreateVolumes").asBoolean())
        .isFalse();
    admin.post("/api/v1/users", longest).assertProblem(409, "already exists");
    admin.post("/api/v1/users", "{'name':'admin'}").assertProblem(409, "already exists");
    admin.post("/api/v1/users/nobody/access-keys", "").assertProblem(404, "no user nobody");
  }

  @Test
  void theLastAdministratorStays() {
    TestUser other = TestUser.create(SERVICE, "administrator");

    for (AdminClient caller : List.of(admin, other.api())) {
      caller.delete("/api/v1/users/admin").assertProblem(409, "last administrator");
      caller.patch("/api/v1/users/admin", "{'role':'member'}").assertProblem(409, "demoted");
      caller.patch("/api/v1/users/admin", "{'disabled':true}").assertProblem(409, "disabled");
      caller
          .delete("/api/v1/users/admin/access-keys/" + SERVICE.ready("accessKeyId"))
          .assertProblem(409, "client.env");
      String token = caller.get("/api/v1/users/admin/tokens").done().get(0).get("id").asString();
      caller.delete("/api/v1/users/admin/tokens/" + token).assertProblem(409, "client.env");
    }
    other.api().delete(other.path()).assertDone();

    assertThat(admin.get("/api/v1/me").done().get("role").asString()).isEqualTo("administrator");
  }

  @Test
  void aDisabledUserIsShutOutUntilEnabled() {
    TestUser user = TestUser.member(SERVICE);
    String key = user.newAccessKey();

    admin.patch(user.path(), "{'disabled':true}").assertDone();
    user.api().get("/api/v1/me").assertProblem(401, "not valid");
    assertThat(credential(key).hasUser()).isFalse();

    admin.patch(user.path(), "{'disabled':false}").assertDone();
    user.api().get("/api/v1/me").assertDone();
    assertThat(credential(key).hasUser()).isTrue();
  }

  @Test
  void aNewRoleHoldsForOldTokensAndKeys() {
    TestUser user = TestUser.create(SERVICE, "administrator");
    String key = user.newAccessKey();

    admin.patch(user.path(), "{'role':'auditor'}").assertDone();

    user.api().post("/api/v1/groups", "{'name':'never'}").assertProblem(403, "auditor");
    assertThat(credential(key).getUser())
        .isEqualTo(
            User.newBuilder()
                .setName(user.name())
                .setId(idOf(user.name()))
                .setAuditor(true)
                .build());
    admin.post(user.path() + "/access-keys", "").assertProblem(409, "no access to data");
    admin.patch(user.path(), "{'canCreateVolumes':true}").assertProblem(400, "auditor");
    admin
        .patch(user.path(), "{'role':'root'}")
        .assertProblem(400, "administrator, auditor or member");
    admin.patch(user.path(), "{}").assertProblem(400, "something to change");
  }

  @Test
  void anOwnerStaysUntilTheirVolumesAreGone() {
    TestUser user = TestUser.member(SERVICE);
    TestVolume volume = user.newVolume();

    admin.delete(user.path()).assertProblem(409, volume.volume().getName());
    admin.patch(user.path(), "{'role':'auditor'}").assertProblem(409, "still owns");
    admin.put(volume.path() + "/owner", "{'owner':'admin'}").assertDone();

    admin.delete(user.path()).assertDone();
  }

  @Test
  void aNamesakeInheritsNothing() {
    TestUser user = TestUser.member(SERVICE);
    String key = user.newAccessKey();
    admin
        .put(SERVICE.newVolume().path() + "/grants/users/" + user.name(), "{'access':'write'}")
        .assertDone();
    admin.post("/api/v1/groups", "{'name':'namesakes'}").assertDone();
    admin.put("/api/v1/groups/namesakes/members/" + user.name(), "").assertDone();

    admin.delete(user.path()).assertDone();
    JsonNode namesake = admin.post("/api/v1/users", "{'name':'" + user.name() + "'}").done();

    assertThat(namesake.get("groups")).isEmpty();
    user.api().get("/api/v1/me").assertProblem(401, "not valid");
    assertThat(credential(key).hasUser()).isFalse();
    assertThat(credential(user.newAccessKey()).getUser().getRightsMap()).isEmpty();
  }

  private static GetCredentialResponse credential(String id) {
    return SERVICE
        .rpc()
        .getCredential(GetCredentialRequest.newBuilder().setAccessKeyId(id).build());
  }

  private static long idOf(String name) {
    return SERVICE.component(Users.class).refs(List.of(name)).getFirst().getId();
  }
}
