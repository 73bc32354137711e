package io.sealgate.metadata.links;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Role;
import io.sealgate.metadata.browsing.ObjectName;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.Shared;
import io.sealgate.metadata.testing.TestUser;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import io.sealgate.metadata.users.RelayKeys;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Links are put in the table directly, since making one takes a gateway. */
class ShareLinksTest {
  private final AdminClient admin = SERVICE.admin();
  private final TestUser owner = TestUser.member(SERVICE);
  private final TestUser maker = TestUser.member(SERVICE);
  private final TestVolume volume = owner.newVolume();
  private final String grant = volume.path() + "/grants/users/" + maker.name();

  @BeforeEach
  void grant() {
    admin.put(grant, "{'access':'read'}").assertDone();
  }

  @Test
  void aLinkIsSeenAndRevokedByItsMakerAndTheOwnerButByNoOtherMember() {
    String theirs = link(maker, "a");
    String owners = link(owner, "a");
    assertThat(seenBy(maker.api())).containsExactly(theirs);
    assertThat(seenBy(owner.api())).containsExactly(owners, theirs);
    assertThat(seenBy(TestUser.create(SERVICE, "auditor").api())).containsExactly(owners, theirs);
    assertThat(maker.credential(theirs).getUser().getName()).isEqualTo(maker.name());

    maker.api().delete("/api/v1/share-links/" + owners).assertProblem(404, "no such share link");
    owner.api().delete("/api/v1/share-links/" + theirs).assertDone();
    assertThat(maker.credential(theirs).hasUser()).isFalse();
    assertThat(seenBy(admin)).containsExactly(owners);
  }

  @Test
  void aLinkEndsWithItsMakersAccessAndDoesNotComeBack() {
    TestWriter writer = SERVICE.newWriter();
    writer.apply(volume.put("kept", writer.content(writer.newBlob())));
    admin.put(grant, "{'access':'read','file':'kept'}").assertDone();
    String kept = link(maker, "kept");
    link(maker, "lost");

    admin.delete(grant).assertDone();
    assertThatThrownBy(() -> link(maker, "late")).hasMessageContaining("may not read");
    grant();
    assertThat(seenBy(admin)).containsExactly(kept);

    admin.patch(maker.path(), "{'disabled':true}").assertDone();
    admin.patch(maker.path(), "{'disabled':false}").assertDone();
    assertThat(seenBy(admin)).isEmpty();
  }

  @Test
  void anExpiredLinkIsRefusedAndThenForgotten() {
    String old = link(maker, "a");
    String live = link(maker, "a");
    Shared.SITE
        .sql()
        .sql("UPDATE share_links SET expires_at = now() WHERE id = ?")
        .param(old)
        .update();
    assertThat(maker.credential(old).hasUser()).isFalse();
    assertThat(seenBy(admin)).containsExactly(live);

    SERVICE.collectGarbage();
    assertThat(
            Shared.SITE
                .sql()
                .sql("SELECT id FROM share_links WHERE volume_id = ?")
                .param(volume.id())
                .query(String.class)
                .list())
        .containsExactly(live);
  }

  @Test
  void badRequestsAreExplained() {
    String path = volume.path() + "/share-links";
    admin.post(path, "{}").assertProblem(400, "A key has");
    admin.post(path, "{'key':'a','versionId':'7'}").assertProblem(400, "16 hex digits");
    admin.post(path, "{'key':'a','expiresInSeconds':0}").assertProblem(400, "7 days");
    admin.post(path, "{'key':'a','expiresInSeconds':604801}").assertProblem(400, "7 days");
  }

  private String link(TestUser user, String key) {
    return SERVICE
        .component(ShareLinks.class)
        .insert(
            RelayKeys.newLinkId(),
            new ObjectName(volume.volume(), key, null),
            Duration.ofDays(1),
            new Caller(user.name(), Role.MEMBER, false, ""))
        .id();
  }

  private List<String> seenBy(AdminClient client) {
    return client
        .get("/api/v1/share-links?volume=" + volume.volume().getName())
        .done()
        .valueStream()
        .map(link -> link.get("id").asString())
        .toList();
  }
}
