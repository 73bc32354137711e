package io.sealgate.metadata.browsing;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Versioning;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class VersionListTest {
  private final AdminClient admin = SERVICE.admin();
  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();

  /** a has a null version under two others; b has one above its other; dir/x is deleted. */
  @BeforeEach
  void fill() {
    put("a");
    volume.set(Versioning.VERSIONING_ENABLED);
    List.of("a", "a", "a:1", "b", "dir/x", "e").forEach(this::put);
    writer.apply(volume.delete("dir/x"));
    volume.set(Versioning.VERSIONING_SUSPENDED);
    put("b");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 1000})
  void pagesOfAnySizeHoldEachVersionOnce(int limit) {
    assertThat(all("", limit))
        .containsExactlyInAnyOrder(
            "a latest", "a", "a null", "a:1 latest", "b null latest", "b", "dir/", "e latest");
    assertThat(all("prefix=d&recursive=true", limit))
        .containsExactly("dir/x marker latest", "dir/x");
    assertThat(all("key=a", limit)).containsExactly("a latest", "a", "a null");
  }

  @Test
  void aPageStillFollowsOneWhoseLastVersionHasGone() {
    String next = page("key=b&limit=1").get("next").asString();
    writer.apply(volume.deleteVersion("b", 0));
    assertThat(page("key=b&after=" + URLEncoder.encode(next, UTF_8)).get("versions")).hasSize(1);
  }

  @Test
  void badParametersAreExplained() {
    String path = volume.path();
    admin.get(path + "/versions?after=a").assertProblem(400, "earlier page");
    admin.get(path + "/versions?after=-9999999999999999999:a").assertProblem(400, "earlier page");
    admin.get(path + "/versions?key=a&prefix=a").assertProblem(400, "not both");
    admin.delete(path + "/object?key=a&versionId=").assertProblem(400, "16 hex digits");
    admin
        .delete(path + "/object?key=a&versionId=0000000000000001")
        .assertProblem(404, "no such version");
  }

  private void put(String key) {
    writer.apply(volume.put(key, writer.content(writer.newBlob())));
  }

  private JsonNode page(String query) {
    return admin.get(volume.path() + "/versions?" + query).done();
  }

  private List<String> all(String query, int limit) {
    List<String> seen = new ArrayList<>();
    String after = "";
    do {
      JsonNode page = page(query + "&limit=" + limit + "&after=" + URLEncoder.encode(after, UTF_8));
      assertThat(page.get("folders").size() + page.get("versions").size()).isBetween(1, limit);
      page.get("folders").forEach(folder -> seen.add(folder.asString()));
      page.get("versions").forEach(version -> seen.add(describe(version)));
      after = page.path("next").asString("");
    } while (!after.isEmpty() && seen.size() < 20);
    return seen;
  }

  private static String describe(JsonNode version) {
    return version.get("key").asString()
        + (version.get("versionId").asString().equals("null") ? " null" : "")
        + (version.get("deleteMarker").asBoolean() ? " marker" : "")
        + (version.get("latest").asBoolean() ? " latest" : "");
  }
}
