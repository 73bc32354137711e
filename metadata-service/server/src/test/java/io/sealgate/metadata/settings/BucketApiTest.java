package io.sealgate.metadata.settings;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Acl;
import io.sealgate.contract.AclGrant;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.Content;
import io.sealgate.contract.UserRef;
import io.sealgate.contract.Versioning;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestUser;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import io.sealgate.metadata.users.Users;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class BucketApiTest {
  private final AdminClient admin = SERVICE.admin();
  private final TestVolume volume = SERVICE.newVolume();
  private final String bucket = volume.path() + "/bucket";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ownership         | 'bucket-owner-enforced'
          tags              | [{'key':'équipe','value':'<b>'},{'key':'a','value':''}]
          encryption        | {'kmsKeyId':'alias/photos','bucketKey':true}
          encryption        | {'bucketKey':false}
          publicAccessBlock | {'blockPublicAcls':true,'ignorePublicAcls':false,'blockPublicPolicy':false,'restrictPublicBuckets':true}
          cors              | [{'id':'a','allowedOrigins':['https://*.example.org'],'allowedMethods':['GET'],'allowedHeaders':['*'],'exposedHeaders':['ETag'],'maxAgeSeconds':0}]
          lifecycle         | [{'id':'a','enabled':false,'prefix':'logs/','tags':[{'key':'k','value':'v'}],'largerThanBytes':0,'smallerThanBytes':9,'expireOn':'2090-01-31','noncurrentDays':3,'noncurrentKept':2}]
          lifecycle         | [{'id':'a','enabled':true,'expireAfterDays':7},{'id':'b','enabled':true,'expireLoneMarkers':true,'abortUploadsAfterDays':1}]
          """)
  void aSettingComesBackAsItWasGivenAndCanBeRemoved(String setting, String value) {
    JsonNode fresh = admin.get(bucket).done();

    admin.patch(bucket, "{'%s':%s}".formatted(setting, value)).assertDone();
    assertThat(admin.get(bucket).done().get(setting)).isEqualTo(json(value));

    assertThat(admin.delete(bucket + "/" + setting).done()).isEqualTo(fresh);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          400 | exactly one setting | {}
          400 | exactly one setting | {'versioning':'off','ownership':'object-writer'}
          400 | must be one of      | {'versioning':'on'}
          409 | needs versioning    | {'objectLock':{}}
          400 | days or years       | {'objectLock':{'mode':'governance'}}
          400 | cannot hold null    | {'tags':[null]}
          400 | cannot hold null    | {'cors':[{'allowedOrigins':[null]}]}
          400 | Two tags            | {'tags':[{'key':'a'},{'key':'a'}]}
          400 | 1 to 100 CORS rules | {'cors':[]}
          400 | needs an action     | {'lifecycle':[{}]}
          400 | only one of         | {'lifecycle':[{'expireAfterDays':1,'expireOn':'2090-01-01'}]}
          400 | a day such as       | {'lifecycle':[{'expireOn':'2090-02-30'}]}
          400 | is not known        | {'lifecycle':[{'expireAfterDays':1,'Prefix':'a'}]}
          400 | JSON                | {'policy':'{'}
          """)
  void aBadChangeIsExplainedAndChangesNothing(int status, String words, String body) {
    JsonNode fresh = admin.get(bucket).done();
    admin.patch(bucket + "?dryRun=true", body).assertProblem(status, words);
    admin.patch(bucket, body).assertProblem(status, words);
    assertThat(admin.get(bucket).done()).isEqualTo(fresh);
  }

  @Test
  void versioningAndObjectLockCannotBeUndone() {
    admin.patch(bucket, "{'versioning':'enabled'}").assertDone();
    admin.patch(bucket, "{'versioning':'off'}").assertProblem(409, "cannot be taken away");
    String lock = "{'mode':'compliance','years':2}";
    assertThat(admin.patch(bucket, "{'objectLock':" + lock + "}").done().get("objectLock"))
        .isEqualTo(json(lock));

    admin.delete(bucket + "/objectLock").assertProblem(409, "cannot be taken away");
    admin.patch(bucket, "{'versioning':'suspended'}").assertProblem(409, "to stay so");
    assertThat(admin.patch(bucket, "{'objectLock':{}}").done().get("objectLock"))
        .isEqualTo(json("{}"));
    assertThat(admin.get(volume.path()).done().get("versioning").asString()).isEqualTo("enabled");
  }

  @Test
  void onlyABucketHasSettingsAndOnlyThese() {
    admin.delete(bucket + "/website").assertProblem(404, "publicAccessBlock");
    String disk = TestUser.unique("disk");
    JsonNode made = admin.post("/api/v1/volumes", "{'name':'" + disk + "','kind':'block'}").done();
    assertThat(made.propertyNames())
        .doesNotContain("usedBytes", "quotaBytes", "versioning", "publicThrough");
    admin.get("/api/v1/volumes/" + disk + "/bucket").assertProblem(400, "not a bucket");
    admin.delete("/api/v1/volumes/" + disk).assertDone();
  }

  @Test
  void aDryRunTellsThatAChangeWouldMakeTheBucketPublic() {
    assertThat(setPolicy("?dryRun=true", "'*'").get("publicThrough")).isEqualTo(json("['policy']"));
    assertThat(publicThrough()).isEmpty();

    setPolicy("", "'*'");
    volume.set(
        BucketSettings.newBuilder()
            .setAcl(aclFor(AclGrant.newBuilder().setGrantee(AclGrant.Grantee.ALL_USERS))));
    assertThat(publicThrough()).isEqualTo(json("['policy','acl']"));
    assertThat(admin.get(bucket).done().get("acl"))
        .isEqualTo(json("[{'grantee':'all-users','permission':'read'}]"));

    admin
        .patch(
            bucket, "{'publicAccessBlock':{'ignorePublicAcls':true,'restrictPublicBuckets':true}}")
        .assertDone();
    assertThat(admin.delete(bucket + "/acl").done().get("acl"))
        .isEqualTo(json("[{'grantee':'bucket-owner','permission':'full-control'}]"));
    assertThat(admin.delete(bucket + "/publicAccessBlock?dryRun=true").done().get("publicThrough"))
        .isEqualTo(json("['policy']"));
    assertThat(publicThrough()).isEmpty();
  }

  @Test
  void aRevokeNamesTheWaysInThatTheBucketItselfGives() {
    TestUser user = TestUser.member(SERVICE);
    JsonNode principal = setPolicy("", "{'AWS':'arn:aws:iam:::user/" + user.name() + "'}");
    assertThat(principal.get("publicThrough")).isEmpty();
    UserRef ref = SERVICE.component(Users.class).refs(Set.of(user.name())).getFirst();
    volume.set(BucketSettings.newBuilder().setAcl(aclFor(AclGrant.newBuilder().setUser(ref))));
    assertThat(waysLeftTo(user)).isEqualTo(json("['policy-principal','acl-grantee']"));
    assertThat(waysLeftTo(TestUser.member(SERVICE))).isEmpty();

    setPolicy("", "'*'");
    assertThat(waysLeftTo(user)).isEqualTo(json("['acl-grantee','public']"));
  }

  @Test
  void aVolumeShowsItsQuotaAndHowMuchOfItIsUsed() {
    TestWriter writer = SERVICE.newWriter();
    Content content = writer.content(writer.newBlob()).toBuilder().setSizeBytes(700).build();
    volume.set(Versioning.VERSIONING_ENABLED);
    writer.apply(volume.put("a", content));
    writer.apply(volume.delete("a"));

    JsonNode shown = admin.patch(volume.path(), "{'quotaBytes':1000}").done();
    assertThat(shown.get("quotaBytes").asLong()).isEqualTo(1000);
    assertThat(shown.get("usedBytes").asLong()).isEqualTo(700);
  }

  private JsonNode waysLeftTo(TestUser user) {
    String grant = volume.path() + "/grants/users/" + user.name();
    admin.put(grant, "{'access':'read'}").assertDone();
    return admin.delete(grant).done().get("stillAllowedAs");
  }

  private JsonNode publicThrough() {
    return admin.get(volume.path()).done().get("publicThrough");
  }

  private JsonNode setPolicy(String query, String principal) {
    String policy =
        "{'Version':'2012-10-17','Statement':[{'Effect':'Allow','Principal':%s,'Action':'s3:GetObject','Resource':'arn:aws:s3:::%s/*'}]}"
            .formatted(principal, volume.volume().getName());
    return admin.patch(bucket + query, "{'policy':'" + policy.replace("'", "\\'") + "'}").done();
  }

  private static Acl.Builder aclFor(AclGrant.Builder grant) {
    return Acl.newBuilder().addGrants(grant);
  }

  private static JsonNode json(String text) {
    return JsonMapper.shared().readTree(text.replace('\'', '"'));
  }
}
