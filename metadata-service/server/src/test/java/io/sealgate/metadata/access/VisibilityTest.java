package io.sealgate.metadata.access;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Content;
import io.sealgate.contract.ReportDamageRequest;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestUser;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What routes that admit several kinds of caller show to each. */
class VisibilityTest {
  private final AdminClient admin = SERVICE.admin();
  private final TestUser member = TestUser.member(SERVICE);

  @Test
  void listsShowAMemberOnlyWhatIsTheirs() {
    TestVolume granted = SERVICE.newVolume();
    TestVolume hidden = SERVICE.newVolume();
    admin.put(granted.path() + "/grants/users/" + member.name(), "{'access':'read'}").assertDone();
    for (TestVolume volume : List.of(granted, hidden)) {
      damage(volume);
      admin.patch(volume.path(), "{'scheme':'entropy'}").assertDone();
    }
    String name = granted.volume().getName();

    assertThat(listed("/api/v1/volumes", "name")).containsExactly(name);
    assertThat(listed("/api/v1/rewrites", "volume")).containsExactly(name);
    assertThat(listed("/api/v1/events", "volume")).containsExactly(name);
    assertThat(listed("/api/v1/events?volume=" + hidden.volume().getName(), "volume")).isEmpty();
    assertThat(listed("/api/v1/users", "name")).containsExactly(member.name());
    List.of(granted, hidden)
        .forEach(volume -> admin.delete(volume.path() + "?force=true").assertDone());
  }

  @Test
  void chapSecretsAreShownToTheOwnerButNotToAnAuditor() {
    String name = TestUser.unique("disk-of-member");
    String path = "/api/v1/volumes/" + name;
    JsonNode chap =
        admin
            .post(
                "/api/v1/volumes",
                "{'name':'%s','kind':'block','owner':'%s'}".formatted(name, member.name()))
            .done()
            .get("chap");
    AdminClient auditor = TestUser.create(SERVICE, "auditor").api();

    assertThat(member.api().get(path).done().get("chap")).isEqualTo(chap);
    for (String seen : List.of(path, "/api/v1/volumes", "/api/v1/audit?volume=" + name)) {
      assertThat(auditor.get(seen).body())
          .contains(name)
          .doesNotContain(chap.get("secret").asString(), chap.get("targetSecret").asString());
    }
  }

  @Test
  void aMemberCreatesVolumesOnlyForThemselves() {
    admin.patch(member.path(), "{'canCreateVolumes':true}").assertDone();

    member
        .api()
        .post("/api/v1/volumes", "{'name':'a-gift','owner':'admin'}")
        .assertProblem(403, "someone else");
    assertThat(
            member
                .api()
                .post("/api/v1/volumes", "{'name':'no-gift'}")
                .done()
                .get("owner")
                .asString())
        .isEqualTo(member.name());
  }

  private List<String> listed(String path, String field) {
    return member
        .api()
        .get(path)
        .done()
        .valueStream()
        .map(item -> item.get(field).asString())
        .toList();
  }

  private static void damage(TestVolume volume) {
    TestWriter writer = SERVICE.newWriter();
    Content content = writer.content();
    writer.apply(volume.put("key", content));
    SERVICE
        .rpc()
        .reportDamage(
            ReportDamageRequest.newBuilder()
                .setVolumeId(volume.id())
                .setKey("key")
                .setRoot(content.getRoot())
                .setCause("A block failed.")
                .build());
  }
}
