package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.ObjectEntry;
import io.sealgate.gateway.http.RawClient.Response;
import io.sealgate.gateway.s3.wire.XmlElement;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The parameters of listings as clients send them, in each of the three listings of objects. */
@ParameterizedClass
@EnumSource(ListingRequestsTest.Kind.class)
class ListingRequestsTest extends ServerFixture {
  enum Kind {
    V1("", "marker", "Marker"),
    V2("list-type=2&", "start-after", "StartAfter"),
    VERSIONS("versions&", "key-marker", "KeyMarker");

    private final String selector;
    private final String after;
    private final String afterElement;

    Kind(String selector, String after, String afterElement) {
      this.selector = selector;
      this.after = after;
      this.afterElement = afterElement;
    }
  }

  @Parameter Kind kind;

  @Test
  void everyNameIsEncodedWhenThatIsAskedForAndOnlyThen() throws IOException {
    putAll("p +a", "p +b c", "p +d é=1", "p +e");
    String query = "prefix=p%20%2B&delimiter=%3D&max-keys=2&" + kind.after + "=p%20%2Ba";

    XmlElement plain = list(query);
    assertThat(plain.optional("EncodingType")).isNull();
    assertThat(spellings(plain)).containsExactly("p +", "=", "p +a", "p +b c", "p +d é=");

    XmlElement encoded = list(query + "&encoding-type=url");
    assertThat(encoded.optional("EncodingType")).isEqualTo("url");
    assertThat(spellings(encoded))
        .containsExactly("p%20%2B", "%3D", "p%20%2Ba", "p%20%2Bb%20c", "p%20%2Bd%20%C3%A9%3D");

    if (kind != Kind.V2) {
      assertThat(plain.required("Next" + kind.afterElement)).isEqualTo("p +d é=");
      assertThat(encoded.required("Next" + kind.afterElement)).isEqualTo("p%20%2Bd%20%C3%A9%3D");
    }
  }

  @Test
  void anEmptyParameterIsAnAbsentOne() throws IOException {
    putAll("a/b", "c");

    XmlElement listing = list("delimiter=&prefix=&encoding-type=&" + kind.after + "=");

    assertThat(names(listing)).containsExactly("a/b", "c");
    assertThat(listing).isEqualTo(list("max-keys=1000"));
  }

  @Test
  void pagesOfAnySizeGiveEachKeyAndPrefixOnceInTheOrderOfWholeKeys() throws IOException {
    putAll("dir/x", "dir/y", "dir/z/1", "dir-2/x", "dir-2/y", "dir.x", "dir", "dir0", "e/1", "e/2");

    for (int size = 1; size <= 7; size++) {
      assertThat(allPages("/", size))
          .containsExactly("dir", "dir-2/", "dir.x", "dir/", "dir0", "e/");
      assertThat(allPages("", size))
          .containsExactly(
              "dir", "dir-2/x", "dir-2/y", "dir.x", "dir/x", "dir/y", "dir/z/1", "dir0", "e/1",
              "e/2");
    }
  }

  @Test
  void aPageHoldsAThousandEntriesAtMost() throws IOException {
    putAll("0");
    Map<String, ObjectEntry> objects = store.bucket(1).objects();
    for (int i = 1; i <= 1000; i++) {
      String key = i + (i % 2 == 0 ? "" : "/x");
      objects.put(key, objects.get("0").toBuilder().setKey(key).build());
    }

    for (String query : List.of("delimiter=%2F", "delimiter=%2F&max-keys=1001", "max-keys=50000")) {
      XmlElement page = list(query);
      assertThat(names(page)).as(query).hasSize(1000);
      assertThat(page.required("IsTruncated")).as(query).isEqualTo("true");
    }
  }

  @Test
  void aFolderItsMarkerAndAFileOfTheSameNameAreIndependent() throws IOException {
    List<String> keys = List.of("dir", "dir/", "dir/x");
    for (int chosen = 0; chosen < 1 << keys.size(); chosen++) {
      List<String> inside = new ArrayList<>();
      for (int i = 0; i < keys.size(); i++) {
        String path = "/bucket/" + keys.get(i);
        boolean exists = (chosen >> i & 1) == 1;
        if (exists) {
          put(path, "");
        } else {
          send("DELETE " + path);
        }
        if (exists && i > 0) {
          inside.add(keys.get(i));
        }
      }

      for (int i = 0; i < keys.size(); i++) {
        assertThat(send("HEAD /bucket/" + keys.get(i)).status())
            .isEqualTo((chosen >> i & 1) == 1 ? 200 : 404);
      }
      for (int size : List.of(1, 2)) {
        assertThat(names(list("prefix=dir%2F&delimiter=%2F&max-keys=" + size)))
            .isEqualTo(inside.stream().limit(size).toList());
      }
    }
  }

  private void putAll(String... keys) throws IOException {
    for (String key : keys) {
      put("/bucket/" + URLEncoder.encode(key, UTF_8).replace("+", "%20").replace("%2F", "/"), "");
    }
  }

  private XmlElement list(String query) throws IOException {
    Response response = send("GET /bucket?" + kind.selector + query);
    assertThat(response.outcome()).as(query).isEqualTo("200");
    return XmlElement.parse(
        response.body(), kind == Kind.VERSIONS ? "ListVersionsResult" : "ListBucketResult");
  }

  /** The keys must be ASCII that needs no encoding. */
  private List<String> allPages(String delimiter, int size) throws IOException {
    String query = "delimiter=" + delimiter + "&max-keys=" + size;
    List<String> all = new ArrayList<>();
    XmlElement page = list(query);
    while (true) {
      List<String> names = names(page);
      // A page has its keys apart from its prefixes, so only then is there a need to merge.
      all.addAll(delimiter.isEmpty() ? names : names.stream().sorted().toList());
      assertThat(all).doesNotHaveDuplicates();
      if (page.required("IsTruncated").equals("false")) {
        assertThat(names).hasSizeBetween(1, size);
        return all;
      }
      assertThat(names).hasSize(size);
      page = list(query + onwardFrom(page, delimiter));
    }
  }

  private String onwardFrom(XmlElement page, String delimiter) throws IOException {
    return switch (kind) {
      case V1 ->
          "&marker=" + (delimiter.isEmpty() ? names(page).getLast() : page.required("NextMarker"));
      case V2 ->
          "&continuation-token=" + URLEncoder.encode(page.required("NextContinuationToken"), UTF_8);
      case VERSIONS ->
          "&key-marker="
              + page.required("NextKeyMarker")
              + "&version-id-marker="
              + requireNonNullElse(page.optional("NextVersionIdMarker"), "");
    };
  }

  private List<String> spellings(XmlElement page) throws IOException {
    List<String> all =
        new ArrayList<>(
            List.of(
                page.required("Prefix"),
                page.required("Delimiter"),
                page.required(kind.afterElement)));
    all.addAll(names(page));
    return all;
  }

  /** The keys, and then the common prefixes. */
  private List<String> names(XmlElement page) throws IOException {
    List<String> names = new ArrayList<>();
    for (XmlElement entry : page.children(kind == Kind.VERSIONS ? "Version" : "Contents")) {
      names.add(entry.required("Key"));
    }
    for (XmlElement entry : page.children("CommonPrefixes")) {
      names.add(entry.required("Prefix"));
    }
    return names;
  }
}
