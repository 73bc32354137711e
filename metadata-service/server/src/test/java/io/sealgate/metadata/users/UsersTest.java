package io.sealgate.metadata.users;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.GetCredentialRequest;
import io.sealgate.contract.GetCredentialResponse;
import io.sealgate.contract.User;
import io.sealgate.metadata.testing.AdminClient;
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
                .setUser(User.newBuilder().setName(name).setCanCreateVolumes(true))
                .setSecretAccessKey(key.get("secretAccessKey").asString())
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
    admin.post("/api/v1/users/nobody/access-keys", "").assertProblem(404, "no user nobody");
  }

  private static GetCredentialResponse credential(String id) {
    return SERVICE
        .rpc()
        .getCredential(GetCredentialRequest.newBuilder().setAccessKeyId(id).build());
  }
}
