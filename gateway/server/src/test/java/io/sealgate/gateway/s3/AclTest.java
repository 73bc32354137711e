package io.sealgate.gateway.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Access;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AclTest extends ServerFixture {
  @BeforeEach
  void storeAnObject() throws IOException {
    put("/bucket/k", "old");
  }

  @ParameterizedTest
  @CsvSource({
    "/bucket/k, private,            GET /bucket/k,     403, 403",
    "/bucket/k, public-read,        GET /bucket/k,     200, 200",
    "/bucket/k, public-read,        GET /bucket/k?acl, 403, 403",
    "/bucket/k, public-read-write,  PUT /bucket/k,     403, 403",
    "/bucket/k, authenticated-read, GET /bucket/k,     200, 403",
    "/bucket,   public-read,        GET /bucket,       200, 200",
    "/bucket,   public-read,        GET /bucket/k,     403, 403",
    "/bucket,   public-read,        GET /bucket/none,  404, 404",
    "/bucket,   public-read,        PUT /bucket/k,     403, 403",
    "/bucket,   public-read-write,  PUT /bucket/k,     200, 200",
    "/bucket,   public-read-write,  DELETE /bucket,    403, 403"
  })
  void aCannedAclGivesWhatItSaysAndNoMore(
      String target, String acl, String line, int toAUser, int toAnyone) throws IOException {
    assertThat(setAcl(target, "x-amz-acl", acl)).isEqualTo("200");

    assertThat(send(request(line).by("guest")).status()).isEqualTo(toAUser);
    assertThat(anonymously(request(line)).status()).isEqualTo(toAnyone);
  }

  @Test
  void aGrantIsToOneUserWhoMustExistAndDoesNotOutliveTheObject() throws IOException {
    assertThat(setAcl("/bucket/k", "x-amz-grant-read", "id=nobody"))
        .isEqualTo("400 InvalidArgument");
    assertThat(setAcl("/bucket/k", "x-amz-grant-read", "emailAddress=\"a@example.com\""))
        .isEqualTo("400 UnresolvableGrantByEmailAddress");
    assertThat(setAcl("/bucket/k", "x-amz-grant-read", "id=\"guest\", id=admin")).isEqualTo("200");

    assertThat(send(request("GET /bucket/k").by("guest")).text()).isEqualTo("old");
    assertThat(send(request("GET /bucket/k").by("maker")).status()).isEqualTo(403);
    put("/bucket/k", "new");
    assertThat(send(request("GET /bucket/k").by("guest")).status()).isEqualTo(403);
  }

  @Test
  void aWriterCannotShareAndKeepsNothingAfterARevoke() throws IOException {
    store.grant("bucket", "guest", Access.WRITE_ACCESS);

    assertThat(
            send(request("PUT /bucket/own").header("x-amz-acl", "public-read").by("guest"))
                .status())
        .isEqualTo(403);
    assertThat(
            send(request("PUT /bucket/k?acl").header("x-amz-grant-read", "id=nobody").by("guest"))
                .status())
        .isEqualTo(403);
    assertThat(send(request("PUT /bucket/own").header("x-amz-acl", "private").by("guest")).status())
        .isEqualTo(200);
    store.grant("bucket", "guest", Access.NO_ACCESS);
    store.nanos.addAndGet(MemoryCatalog.LEASE.toNanos());
    assertThat(send(request("GET /bucket/own").by("guest")).status()).isEqualTo(403);
  }

  @ParameterizedTest
  @CsvSource({
    "ObjectWriter,         bucket-owner-full-control, guest, 200",
    "BucketOwnerPreferred, private,                   guest, 200",
    "BucketOwnerPreferred, bucket-owner-full-control, admin, 403"
  })
  void ownershipDecidesWhoseAnOutsidersObjectIs(
      String ownership, String acl, String owner, int writersRead) throws IOException {
    setAcl("/bucket", "x-amz-grant-write", "id=guest");
    configure("ownershipControls", Documents.ownership(ownership));

    assertThat(send(request("PUT /bucket/a").header("x-amz-acl", acl).by("guest")).status())
        .isEqualTo(200);

    assertThat(send("GET /bucket/a?acl").element("ID")).isEqualTo(owner);
    assertThat(send("GET /bucket").element("ID")).isEqualTo(owner);
    assertThat(send(request("GET /bucket/a").by("guest")).status()).isEqualTo(writersRead);
  }

  @Test
  void enforcedOwnershipTurnsAllAclsOff() throws IOException {
    setAcl("/bucket/k", "x-amz-acl", "public-read");
    setAcl("/bucket", "x-amz-acl", "public-read");
    String enforced = Documents.ownership("BucketOwnerEnforced");
    assertThat(send(request("PUT /bucket?ownershipControls").body(enforced)).outcome())
        .isEqualTo("400 InvalidBucketAclWithObjectOwnership");
    setAcl("/bucket", "x-amz-acl", "private");

    configure("ownershipControls", enforced);

    assertThat(anonymously(request("GET /bucket/k")).status()).isEqualTo(403);
    assertThat(send("GET /bucket/k?acl").text()).doesNotContain("AllUsers");
    assertThat(setAcl("/bucket/k", "x-amz-acl", "private"))
        .isEqualTo("400 AccessControlListNotSupported");
    assertThat(send(request("PUT /bucket/a").header("x-amz-acl", "public-read")).outcome())
        .isEqualTo("400 AccessControlListNotSupported");
    assertThat(
            send(request("PUT /bucket/a").header("x-amz-acl", "bucket-owner-full-control"))
                .status())
        .isEqualTo(200);
  }

  @Test
  void anAclNeverLetsAVersionBeRemoved() throws IOException {
    setAcl("/bucket", "x-amz-acl", "public-read-write");
    configure("versioning", Documents.VERSIONING);

    assertThat(anonymously(request("DELETE /bucket/k?versionId=null")).status()).isEqualTo(403);
  }

  @Test
  void publicAclsCanBeIgnoredOrBlocked() throws IOException {
    setAcl("/bucket/k", "x-amz-acl", "public-read");

    configure("publicAccessBlock", Documents.blocking("IgnorePublicAcls"));
    assertThat(anonymously(request("GET /bucket/k")).status()).isEqualTo(403);

    configure("publicAccessBlock", Documents.blocking("BlockPublicAcls"));
    assertThat(anonymously(request("GET /bucket/k")).status()).isEqualTo(200);
    for (String line :
        List.of(
            "PUT /bucket?acl", "PUT /bucket/k?acl", "PUT /bucket/k", "POST /bucket/k?uploads")) {
      assertThat(send(request(line).header("x-amz-acl", "authenticated-read")).outcome())
          .as(line)
          .isEqualTo("403 AccessDenied");
    }
  }

  @Test
  void aNewBucketTakesItsAclItsOwnershipAndItsLock() throws IOException {
    RawRequest both =
        request("PUT /new")
            .header("x-amz-acl", "public-read")
            .header("x-amz-object-ownership", "BucketOwnerEnforced");
    assertThat(send(both).outcome()).isEqualTo("400 InvalidBucketAclWithObjectOwnership");

    send(
        request("PUT /new")
            .header("x-amz-acl", "public-read")
            .header("x-amz-object-ownership", "ObjectWriter")
            .header("x-amz-bucket-object-lock-enabled", "True"));

    assertThat(anonymously(request("GET /new")).status()).isEqualTo(200);
    assertThat(send("GET /new?ownershipControls").element("ObjectOwnership"))
        .isEqualTo("ObjectWriter");
    assertThat(send("GET /new?versioning").element("Status")).isEqualTo("Enabled");
    assertThat(send("GET /new?object-lock").element("ObjectLockEnabled")).isEqualTo("Enabled");
  }

  private String setAcl(String target, String header, String value) throws IOException {
    return send(request("PUT " + target + "?acl").header(header, value)).outcome();
  }
}
