package io.sealgate.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Volume;
import io.sealgate.gateway.s3.wire.XmlElement;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RoutingTest extends ServerFixture {
  @BeforeEach
  void storeAnObject() throws IOException {
    put("/bucket/k", "old");
  }

  @Test
  void everyOtherOperationIsNotImplementedAndChangesNothing() throws IOException {
    store.createVolume("empty", "admin");
    for (String line :
        List.of(
            "DELETE /bucket/k?retention",
            "DELETE /bucket/k?legal-hold",
            "PUT /bucket/k?attributes",
            "PUT /bucket/k?renameObject",
            "PUT /bucket/k?future=1",
            "PUT /bucket/k?partNumber=1",
            "DELETE /bucket/k?acl",
            "DELETE /bucket/k?uploads",
            "DELETE /bucket/k?partNumber=1",
            "POST /bucket/k",
            "POST /bucket/k?restore",
            "POST /bucket/k?select&select-type=2",
            "GET /bucket/k?torrent",
            "GET /bucket/k?acl&tagging",
            "PATCH /bucket/k",
            "DELETE /empty?versioning",
            "DELETE /empty?object-lock",
            "DELETE /empty?analytics&id=1",
            "DELETE /empty?versionId=null",
            "PUT /empty?notification",
            "PUT /new?replication",
            "GET /empty?website",
            "POST /empty?policy",
            "DELETE /")) {
      assertThat(send(request(line).body("new")).outcome())
          .as(line)
          .isEqualTo("501 NotImplemented");
    }
    assertThat(send("GET /bucket/k").text()).isEqualTo("old");
    assertThat(store.listVolumes()).extracting(Volume::getName).containsExactly("bucket", "empty");
  }

  @Test
  void answersProbesAndBadNames() throws IOException {
    Map<String, String> outcomes = new LinkedHashMap<>();
    outcomes.put("GET /bucket?policy", "404 NoSuchBucketPolicy");
    outcomes.put("GET /bucket?cors", "404 NoSuchCORSConfiguration");
    outcomes.put("GET /bucket/?object-lock=", "404 ObjectLockConfigurationNotFoundError");
    outcomes.put("GET /bucket?tagging", "404 NoSuchTagSet");
    outcomes.put("GET /bucket?lifecycle", "404 NoSuchLifecycleConfiguration");
    outcomes.put("GET /bucket?ownershipControls", "404 OwnershipControlsNotFoundError");
    outcomes.put("GET /bucket?publicAccessBlock", "404 NoSuchPublicAccessBlockConfiguration");
    outcomes.put("GET /bucket/k?versionId=0000000000000001", "404 NoSuchVersion");
    outcomes.put("PUT /bucket/k?versionId=null", "400 InvalidArgument");
    outcomes.put("GET /absent?policy", "404 NoSuchBucket");
    outcomes.put("GET /bucket/absent?tagging", "404 NoSuchKey");
    outcomes.put("GET /bucket/absent?acl", "404 NoSuchKey");
    outcomes.put("GET /bucket/k?versionId=null&cache-buster=1", "200");
    outcomes.put("DELETE /bucket/k?versionId=3", "400 InvalidArgument");
    outcomes.put("HEAD /%24extremelyunlikelytoexist%24", "404");
    outcomes.put("PUT /Upper_Case", "400 InvalidBucketName");
    outcomes.put("GET /a%00b/k", "404 NoSuchBucket");
    outcomes.put("PUT /bucket/" + "%C3%A9".repeat(513), "400 KeyTooLongError");
    outcomes.put("GET /bucket?max-keys=-1", "400 InvalidArgument");
    outcomes.put("GET /bucket?max-keys=99999999999999999999", "200");
    outcomes.put("GET /bucket?encoding-type=base64", "400 InvalidArgument");
    outcomes.put("GET /bucket?list-type=2&continuation-token=%21", "400 InvalidArgument");
    outcomes.put("GET /bucket/k?uploadId=%00", "404 NoSuchUpload");
    outcomes.put("GET /bucket/k?response-content-type=a%0D%0Ab%3Ac", "400 InvalidArgument");
    outcomes.put("PUT /bucket/k?x-amz-meta-a%0Ab=c", "400 InvalidArgument");
    for (Map.Entry<String, String> expected : outcomes.entrySet()) {
      assertThat(send(expected.getKey()).outcome())
          .as(expected.getKey())
          .isEqualTo(expected.getValue());
    }
    for (String target :
        List.of("/bucket/%ff", "/bucket/%", "/bucket/%4", "/bucket?prefix=%ED%A0%80", "//k", "*")) {
      assertThat(send(request("GET /").sign().withTarget(t -> target)).outcome())
          .as(target)
          .isEqualTo("400 InvalidURI");
    }
  }

  @Test
  void aNewBucketHasNoTagsNoVersioningAndAnAclThatCanBeWrittenBack() throws IOException {
    assertThat(
            XmlElement.parse(send("GET /bucket/k?tagging").body(), "Tagging")
                .requiredChild("TagSet")
                .children())
        .isEmpty();
    assertThat(
            XmlElement.parse(send("GET /bucket?versioning").body(), "VersioningConfiguration")
                .children())
        .isEmpty();
    assertThat(send("GET /bucket?encryption").element("SSEAlgorithm")).isEqualTo("AES256");
    for (String target : List.of("/bucket?acl", "/bucket/k?acl")) {
      String own = send("GET " + target).text();
      assertThat(own).containsOnlyOnce("<Grant>").contains("FULL_CONTROL");
      assertThat(send(request("PUT " + target).body(own)).outcome()).isEqualTo("200");
      assertThat(send("GET " + target).text()).isEqualTo(own);
    }
  }

  @Test
  void aHostUnderAKnownDomainNamesTheBucket() throws IOException {
    assertThat(send(request("GET /k").host("bucket.localhost")).text()).isEqualTo("old");
    assertThat(send(request("GET /k").host("bucket.s3.localhost")).text()).isEqualTo("old");
    assertThat(send(request("GET /").host("bucket.localhost")).element("Key")).isEqualTo("k");
    assertThat(send(request("GET /bucket/k").host("s3.localhost")).text()).isEqualTo("old");
    assertThat(send(request("GET /bucket/k").host("notlocalhost")).text()).isEqualTo("old");
  }

  @Test
  void acceptsHeadersThatAskForNothingNew() throws IOException {
    RawRequest upload =
        request("PUT /bucket/k")
            .header("x-amz-acl", "bucket-owner-full-control")
            .header("x-amz-storage-class", "STANDARD")
            .header("x-amz-server-side-encryption", "AES256")
            .header("x-amz-tagging", "")
            .header("x-amz-metadata-directive", "REPLACE")
            .header("x-amz-object-annotation-directive", "COPY");
    assertThat(send(upload).outcome()).isEqualTo("200");
    assertThat(send(request("PUT /bucket?acl").header("x-amz-acl", "private")).outcome())
        .isEqualTo("200");
  }

  @Test
  void aKeyThatXmlCannotHoldNeverBreaksOrShortensAListing() throws IOException {
    put("/bucket/a%00%20b", "");
    assertThat(send("GET /bucket?encoding-type=url&max-keys=1").element("NextMarker"))
        .isEqualTo("a%00%20b");
    assertThat(
            XmlElement.parse(send("GET /bucket").body(), "ListBucketResult").children("Contents"))
        .hasSize(2);
    assertThat(send("GET /bucket?max-keys=1").outcome()).isEqualTo("400 InvalidArgument");
    assertThat(send("GET /bucket?max-keys=0").element("IsTruncated")).isEqualTo("false");
  }

  @Test
  void aSmallReadOrWriteCostsOneLookup() throws IOException {
    store.lookups.set(0);
    put("/bucket/k", "new");
    send("GET /bucket/k");
    assertThat(store.lookups).hasValue(2);
  }

  @Test
  void aPlainWriteToARecentVolumeCostsNoLookupAndAConditionalOneStillDoes() throws IOException {
    store.recent = store.lookup("bucket", "").getVolume();
    store.lookups.set(0);
    put("/bucket/k", "new");
    assertThat(store.lookups).hasValue(0);
    assertThat(send(request("PUT /bucket/k").header("If-Match", "*").body("newer")).status())
        .isEqualTo(200);
    assertThat(store.lookups).hasValue(1);
  }

  @Test
  void aWrongGuessAtTheVolumeNeverShows() throws IOException {
    store.recent = store.createVolume("brief", "admin");
    store.deleteVolume(store.recent, "admin");
    assertThat(send(request("PUT /brief/k").body("x")).outcome()).isEqualTo("404 NoSuchBucket");

    store.createVolume("brief", "guest");
    assertThat(send(request("PUT /brief/k").body("x")).status()).isEqualTo(200);
    assertThat(send("GET /brief/k").text()).isEqualTo("x");
    assertThat(send(request("PUT /brief/k").by("guest").body("y")).status()).isEqualTo(200);
    assertThat(send(request("PUT /brief/k").by("maker").body("z")).status()).isEqualTo(403);
    assertThat(send("GET /brief/k").text()).isEqualTo("y");
  }
}
