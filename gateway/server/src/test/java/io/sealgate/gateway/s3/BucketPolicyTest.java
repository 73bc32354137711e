package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Access;
import io.sealgate.contract.User;
import io.sealgate.gateway.http.RawClient;
import io.sealgate.gateway.http.RawClient.Response;
import io.sealgate.gateway.s3.RawRequest.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Policies beside grants. "guest" has no right on the bucket unless a test gives one. */
class BucketPolicyTest extends ServerFixture {
  private static final String OBJECTS = "'Resource': 'arn:aws:s3:::bucket/*'";

  @BeforeEach
  void storeAnObject() throws IOException {
    put("/bucket/k", "old");
  }

  @Test
  void aNewBucketIsPrivateAndAPolicyCanOpenItForReadingAlone() throws IOException {
    assertThat(anonymously(request("GET /bucket/k")).outcome()).isEqualTo("403 AccessDenied");

    policy("{'Effect': 'Allow', 'Principal': '*', 'Action': 's3:GetObject', " + OBJECTS + "}");

    assertThat(anonymously(request("GET /bucket/k")).text()).isEqualTo("old");
    assertThat(send("GET /bucket?policyStatus").element("IsPublic")).isEqualTo("true");
    for (String line :
        List.of(
            "GET /bucket/absent",
            "GET /bucket",
            "PUT /bucket/k",
            "GET /bucket?sealgate-salvage=0&x-file=k",
            "GET /")) {
      assertThat(anonymously(request(line)).outcome()).as(line).isEqualTo("403 AccessDenied");
    }
    assertThat(anonymously(request("GET /bucket/k?response-content-type=text%2Fhtml")).outcome())
        .isEqualTo("400 InvalidRequest");
    store.addUser(User.newBuilder().setName("auditor").setAuditor(true));
    assertThat(send(request("GET /bucket/k").by("auditor")).status()).isEqualTo(403);
  }

  @Test
  void aDenialBeatsEveryRightButTheOwnersToMendThePolicy() throws IOException {
    store.grant("bucket", "guest", Access.WRITE_ACCESS);
    policy("{'Effect': 'Deny', 'Principal': '*', 'Action': 's3:*', 'Resource': '*'}");

    for (String line :
        List.of(
            "GET /bucket/k",
            "GET /bucket",
            "PUT /bucket/k",
            "DELETE /bucket",
            "GET /bucket?sealgate-salvage=0&x-file=k")) {
      assertThat(send(line).outcome()).as(line).isEqualTo("403 AccessDenied");
    }
    assertThat(send(request("GET /bucket?policy").by("guest")).status()).isEqualTo(403);
    assertThat(send("DELETE /bucket?policy").status()).isEqualTo(204);
    assertThat(send(request("GET /bucket/k").by("guest")).text()).isEqualTo("old");
  }

  @Test
  void aLaterUserOfTheSameNameInheritsNothing() throws IOException {
    policy(allowGuest("s3:GetObject", ""));
    assertThat(send(request("GET /bucket/k").by("guest")).status()).isEqualTo(200);

    store.addUser(User.newBuilder().setName("guest"));
    store.nanos.addAndGet(MemoryCatalog.LEASE.toNanos());

    assertThat(send(request("GET /bucket/k").by("guest")).status()).isEqualTo(403);
  }

  @Test
  void conditionsSeeTheListingTheTagsAndTheConnection() throws IOException {
    put("/bucket/k?tagging", Documents.tags("level", "open"));
    put("/bucket/secret", "x");
    policy(
        allowGuest("s3:ListBucket", "'StringLike': {'s3:prefix': 'home/${aws:username}/*'}"),
        allowGuest(
            "s3:GetObject",
            "'StringEquals': {'s3:ExistingObjectTag/level': 'open'}, 'IpAddress': {'aws:SourceIp': ['127.0.0.0/8', '::1']}"),
        allowGuest("s3:DeleteObject", "'Bool': {'aws:SecureTransport': true}"));

    assertThat(asGuest("GET /bucket?prefix=home/guest/a")).isEqualTo(200);
    assertThat(asGuest("GET /bucket?prefix=home/admin/")).isEqualTo(403);
    assertThat(asGuest("GET /bucket/k")).isEqualTo(200);
    assertThat(asGuest("GET /bucket/secret")).isEqualTo(403);
    assertThat(asGuest("GET /bucket/home/guest/absent")).isEqualTo(404);
    assertThat(asGuest("GET /bucket/absent?prefix=home/guest/")).isEqualTo(403);
    assertThat(asGuest("DELETE /bucket/k")).isEqualTo(403);
  }

  @Test
  void tagsInABodyAreJudgedAndAHeaderCannotStandInForThem() throws IOException {
    policy(
        allowGuest("s3:PutObjectTagging", "'StringEquals': {'s3:RequestObjectTag/level': 'open'}"));

    RawRequest wrong =
        request("PUT /bucket/k?tagging")
            .header("x-amz-tagging", "level=open")
            .body(Documents.tags("level", "shut"));
    assertThat(send(wrong.by("guest")).status()).isEqualTo(403);
    assertThat(
            send(request("PUT /bucket/k?tagging").body(Documents.tags("level", "open")).by("guest"))
                .status())
        .isEqualTo(200);
  }

  @Test
  void partsAreJudgedByTheHeadersThatBeganTheirUpload() throws IOException {
    String early = send("POST /bucket/k?uploads").element("UploadId");
    policy(
        "{'Effect': 'Deny', 'Principal': '*', 'Action': 's3:PutObject', "
            + OBJECTS
            + ", 'Condition': {'Null': {'s3:x-amz-server-side-encryption': 'true'}}}");

    assertThat(send("POST /bucket/k?uploads").status()).isEqualTo(403);
    String upload =
        send(request("POST /bucket/k?uploads").header("x-amz-server-side-encryption", "AES256"))
            .element("UploadId");
    put("/bucket/k?partNumber=1&uploadId=" + upload, "part");
    RawRequest late =
        request("PUT /bucket/k?partNumber=1&uploadId=" + early)
            .header("x-amz-server-side-encryption", "AES256");
    assertThat(send(late).status()).isEqualTo(403);
  }

  @Test
  void aCopysSourceIsJudgedHoweverItIsSpelt() throws IOException {
    policy(
        "{'Effect': 'Deny', 'Principal': '*', 'Action': 's3:PutObject', "
            + OBJECTS
            + ", 'Condition': {'StringEquals': {'s3:x-amz-copy-source': 'bucket/k'}}}");

    for (String source :
        List.of("bucket/k", "/bucket/k", "bucket%2F%6b", "bucket/k?versionId=null")) {
      assertThat(send(request("PUT /bucket/copy").header("x-amz-copy-source", source)).status())
          .as(source)
          .isEqualTo(403);
    }
  }

  @Test
  void eachKeyOfABatchIsJudgedByItself() throws Exception {
    put("/bucket/tmp/a", "x");
    policy(
        "{'Effect': 'Allow', 'Principal': {'AWS': 'guest'}, 'Action': 's3:DeleteObject', 'Resource': 'arn:aws:s3:::bucket/tmp/*'}");

    Response response =
        send(batchDelete("<Key>k</Key></Object><Object><Key>tmp/a</Key>").by("guest"));

    assertThat(response.text())
        .contains("<Error><Key>k</Key><Code>AccessDenied", "<Deleted><Key>tmp/a");
    assertThat(send("GET /bucket/k").status()).isEqualTo(200);
    assertThat(send("GET /bucket/tmp/a").status()).isEqualTo(404);
  }

  @Test
  void anUploadUnderWayIsJudgedAgainByTheNewPolicy() throws IOException {
    policy(allowGuest("s3:PutObject", ""));
    Wire upload =
        request("PUT /bucket/k").header("Expect", "100-continue").body("new").by("guest").sign();
    try (RawClient client = connect()) {
      assertThat(client.send(upload.head()).readHead().status()).isEqualTo(100);
      send("DELETE /bucket?policy");
      store.nanos.addAndGet(MemoryCatalog.LEASE.toNanos());

      assertThat(client.send(upload.body()).read().outcome()).isEqualTo("403 AccessDenied");
    }
    assertThat(send("GET /bucket/k").text()).isEqualTo("old");
  }

  @Test
  void theShortcutForSmallUploadsNeverGoesByOldSettings() throws IOException {
    store.recent = store.lookup("bucket", "").getVolume();
    policy(
        "{'Effect': 'Deny', 'Principal': '*', 'Action': 's3:PutObject', 'Resource': 'arn:aws:s3:::bucket/k'}");
    configure("versioning", Documents.VERSIONING);
    configure("object-lock", Documents.OBJECT_LOCK);

    assertThat(send(request("PUT /bucket/k").body("new")).status()).isEqualTo(403);
    assertThat(
            send(request("PUT /bucket/held").header("x-amz-object-lock-legal-hold", "ON")).status())
        .isEqualTo(200);
    assertThat(send("GET /bucket/k").text()).isEqualTo("old");
  }

  @Test
  void aPublicPolicyCanBeBlockedOrRestricted() throws IOException {
    String open =
        "{'Effect': 'Allow', 'Principal': '*', 'Action': 's3:GetObject', " + OBJECTS + "}";
    policy(open);

    configure("publicAccessBlock", Documents.blocking("RestrictPublicBuckets"));
    assertThat(asGuest("GET /bucket/k")).isEqualTo(403);
    assertThat(anonymously(request("GET /bucket/k")).status()).isEqualTo(403);
    configure("publicAccessBlock", Documents.blocking("BlockPublicPolicy"));
    assertThat(send(request("PUT /bucket?policy").body(document(open))).outcome())
        .isEqualTo("403 AccessDenied");
    policy(allowGuest("s3:GetObject", ""));
    assertThat(asGuest("GET /bucket/k")).isEqualTo(200);
  }

  @Test
  void aPolicyThatIsNotUnderstoodLeavesTheOldOne() throws IOException {
    policy(allowGuest("s3:GetObject", ""));
    String before = send("GET /bucket?policy").text();

    for (String bad :
        List.of(
            "",
            document(allowGuest("s3:Fly", "")),
            document(allowGuest("s3:GetObject", "").replace("guest", "nobody")))) {
      assertThat(send(request("PUT /bucket?policy").body(bad)).outcome())
          .as(bad)
          .isEqualTo("400 MalformedPolicy");
    }
    configure("policy", (char) 0xfeff + before);
    assertThat(send("GET /bucket?policy").text()).isEqualTo(before);
  }

  @Test
  void noWayOfNamingAnObjectEvadesADenialOnItsTags() throws Exception {
    put("/bucket/k?tagging", Documents.tags("keep", "yes"));
    policy(
        "{'Effect': 'Deny', 'Principal': '*', 'Action': ['s3:PutObject', 's3:DeleteObject'], "
            + OBJECTS
            + ", 'Condition': {'StringEquals': {'s3:ExistingObjectTag/keep': 'yes'}}}");
    store.recent = store.lookup("bucket", "").getVolume();

    for (String line :
        List.of("PUT /bucket/k", "DELETE /bucket/k", "DELETE /bucket/k?versionId=null")) {
      assertThat(send(line).status()).as(line).isEqualTo(403);
    }
    assertThat(send(batchDelete("<Key>k</Key>")).element("Code")).isEqualTo("AccessDenied");
    assertThat(send("GET /bucket/k").text()).isEqualTo("old");
  }

  @Test
  void whatHasNoEffectMeetsNoCondition() throws IOException {
    policy(
        allowGuest("s3:*", "'StringEquals': {'s3:prefix': 'home/'}"),
        allowGuest("s3:*", "'StringEquals': {'s3:x-amz-acl': 'private'}"),
        allowGuest("s3:PutObject", "'Null': {'s3:if-none-match': false}"));

    assertThat(asGuest("GET /bucket?prefix=home/")).isEqualTo(200);
    assertThat(asGuest("GET /bucket?policy&prefix=home/")).isEqualTo(403);
    assertThat(send(request("PUT /bucket/a").header("x-amz-acl", "private").by("guest")).status())
        .isEqualTo(200);
    assertThat(send(request("GET /bucket/k").header("x-amz-acl", "private").by("guest")).status())
        .isEqualTo(403);
    assertThat(
            send(request("PUT /bucket/b")
                    .header("x-amz-acl", "private")
                    .header("x-amz-copy-source", "bucket/k")
                    .by("guest"))
                .status())
        .isEqualTo(403);
    assertThat(send(request("PUT /bucket/c").header("If-None-Match", "*").by("guest")).status())
        .isEqualTo(200);
    assertThat(send(request("PUT /bucket/c").header("If-None-Match", "\"x\"").by("guest")).status())
        .isEqualTo(403);
  }

  @Test
  void anEtagCannotBeTestedWithoutTheRightToRead() throws Exception {
    policy(allowGuest("s3:DeleteObject", ""));

    assertThat(
            send(request("DELETE /bucket/k").header("If-Match", "\"guess\"").by("guest")).status())
        .isEqualTo(403);
    assertThat(send(batchDelete("<Key>k</Key><ETag>guess</ETag>").by("guest")).element("Code"))
        .isEqualTo("AccessDenied");
  }

  @Test
  void aBatchIsReadOnlyFromSomeoneWhomItCouldServeAndIsJudgedOnceItHasCome() throws Exception {
    store.grant("bucket", "guest", Access.WRITE_ACCESS);
    Wire batch = batchDelete("<Key>k</Key>").header("Expect", "100-continue").by("guest").sign();
    try (RawClient slow = connect();
        RawClient stranger = connect()) {
      assertThat(slow.send(batch.head()).readHead().status()).isEqualTo(100);
      policy(
          "{'Effect': 'Deny', 'Principal': '*', 'Action': 's3:DeleteObject', 'Resource': 'arn:aws:s3:::bucket/k'}");

      assertThat(slow.send(batch.body()).read().element("Code")).isEqualTo("AccessDenied");
      assertThat(stranger.send(batch.withHeader("authorization", null).head()).readHead().status())
          .isEqualTo(403);
    }
    assertThat(anonymously(request("OPTIONS /bucket").body(new byte[65_537])).outcome())
        .isEqualTo("400 MaxMessageLengthExceeded");
  }

  @Test
  void aReplyThatIsNotReadHoldsUpNoRevoke() throws Exception {
    String entry = "<Key>" + "\"".repeat(4000) + "</Key>";
    Wire batch =
        batchDelete(String.join("</Object><Object>", Collections.nCopies(1000, entry))).sign();
    try (RawClient client = connect()) {
      assertThat(client.send(batch.head() + batch.body()).readHead().status()).isEqualTo(200);

      assertThat(store.credentials.dropAll(Duration.ZERO)).isTrue();
    }
  }

  private static RawRequest batchDelete(String object) throws Exception {
    String xml = "<Delete><Object>" + object + "</Object></Delete>";
    return request("POST /bucket?delete")
        .header("Content-MD5", base64(digest("MD5", xml.getBytes(UTF_8))))
        .body(xml);
  }

  private int asGuest(String line) throws IOException {
    return send(request(line).by("guest")).status();
  }

  private static String allowGuest(String action, String conditions) {
    return "{'Effect': 'Allow', 'Principal': {'AWS': 'arn:aws:iam:::user/guest'}, 'Action': '%s', 'Resource': '*', 'Condition': {%s}}"
        .formatted(action, conditions);
  }

  private static String document(String... statements) {
    return ("{'Version': '2012-10-17', 'Statement': " + List.of(statements) + "}")
        .replace('\'', '"');
  }

  private void policy(String... statements) throws IOException {
    configure("policy", document(statements));
  }
}
