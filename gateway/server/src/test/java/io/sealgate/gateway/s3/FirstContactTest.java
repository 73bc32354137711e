package io.sealgate.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.gateway.http.RawClient;
import io.sealgate.gateway.s3.wire.XmlElement;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What clients ask about a bucket before they do any work in it. */
class FirstContactTest extends ServerFixture {
  @Test
  void theLocationIsEmptyWhateverRegionWasSignedFor() throws IOException {
    assertThat(XmlElement.parse(send("GET /bucket?location").body(), "LocationConstraint").text())
        .isEmpty();
    assertThat(send("GET /absent?location").outcome()).isEqualTo("404 NoSuchBucket");
  }

  @Test
  void creatingABucketAgainLeavesWhatItHolds() throws IOException {
    put("/bucket/k", "old");
    RawUpload upload = RawUpload.begin(this, "/bucket/k");

    for (RawRequest again :
        List.of(request("PUT /bucket"), request("PUT /bucket/").header("x-amz-acl", "private"))) {
      assertThat(send(again).outcome()).isIn("409 BucketAlreadyOwnedByYou", "200");
    }

    assertThat(send("GET /bucket/k").text()).isEqualTo("old");
    assertThat(send("GET " + upload.target()).outcome()).isEqualTo("200");
  }

  /** A body after any of the replies would spoil the next one. */
  @Test
  void aHeadForAnImpossibleNameIsRefusedWithoutABody() throws IOException {
    for (String name :
        List.of("%24no%24", "a", "UPPER", "a_b", "-a-", "a..b", "%00", "%C3%A9", "a".repeat(300))) {
      try (RawClient client = connect()) {
        for (String path : List.of("/" + name, "/" + name + "/", "/" + name + "/k")) {
          assertThat(client.send(request("HEAD " + path).sign().head()).readHead().status())
              .as(path)
              .isIn(400, 404);
        }
        assertThat(client.endOutput().isEnded()).isTrue();
      }
    }
  }
}
