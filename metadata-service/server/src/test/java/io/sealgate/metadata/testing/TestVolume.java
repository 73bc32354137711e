package io.sealgate.metadata.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.sealgate.contract.AbortUpload;
import io.sealgate.contract.AmendObject;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.BucketsGrpc;
import io.sealgate.contract.ChangeBucketRequest;
import io.sealgate.contract.ChangeBucketResponse;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CompleteUpload;
import io.sealgate.contract.Content;
import io.sealgate.contract.CopyObject;
import io.sealgate.contract.CreateUpload;
import io.sealgate.contract.DeleteObject;
import io.sealgate.contract.DeleteVolumeRequest;
import io.sealgate.contract.DeleteVolumeResponse;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListPartsRequest;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.LookupBatch;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.PutObject;
import io.sealgate.contract.PutPart;
import io.sealgate.contract.Versioning;
import io.sealgate.contract.Volume;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Builds the commits of one volume, and looks up its objects. An ETag is its root as text. */
public record TestVolume(RunningService service, Volume volume) {
  public long id() {
    return volume.getId();
  }

  public String path() {
    return "/api/v1/volumes/" + volume.getName();
  }

  public static String etag(Content content) {
    return content.getRoot().toStringUtf8();
  }

  public static Commit ifAbsent(Commit commit) {
    return commit.toBuilder().setPrecondition(Precondition.newBuilder().setAbsent(true)).build();
  }

  public static Commit ifMatch(String etag, Commit commit) {
    return commit.toBuilder().setPrecondition(Precondition.newBuilder().setEtag(etag)).build();
  }

  public Commit.Builder at(String key) {
    return Commit.newBuilder().setVolumeId(id()).setKey(key);
  }

  public Commit put(String key, Content content) {
    return at(key)
        .setPutObject(PutObject.newBuilder().setContent(content).setEtag(etag(content)))
        .build();
  }

  public Commit copy(String sourceKey, Content source, String key) {
    return at(key)
        .setCopyObject(
            CopyObject.newBuilder()
                .setSourceKey(sourceKey)
                .setSourceRoot(source.getRoot())
                .setEtag(etag(source)))
        .build();
  }

  public Commit delete(String key) {
    return at(key).setDeleteObject(DeleteObject.getDefaultInstance()).build();
  }

  public Commit createUpload(String key, String id) {
    return at(key)
        .setCreateUpload(CreateUpload.newBuilder().setUploadId(id).setInitiator("admin"))
        .build();
  }

  public Commit putPart(String key, String id, int number, Content content) {
    return at(key)
        .setPutPart(
            PutPart.newBuilder()
                .setUploadId(id)
                .setNumber(number)
                .setContent(content)
                .setEtag(etag(content)))
        .build();
  }

  public Commit complete(String key, String id, Map<Integer, Content> parts, Content partList) {
    CompleteUpload.Builder complete =
        CompleteUpload.newBuilder().setUploadId(id).setContent(partList).setEtag(etag(partList));
    parts.forEach(
        (number, part) -> complete.addPartsBuilder().setNumber(number).setRoot(part.getRoot()));
    return at(key).setCompleteUpload(complete).build();
  }

  public Commit abort(String key, String id) {
    return at(key).setAbortUpload(AbortUpload.newBuilder().setUploadId(id)).build();
  }

  public LookupResult lookup(String key) {
    LookupRequest request =
        LookupRequest.newBuilder().setVolume(volume.getName()).setKey(key).build();
    return service.rpc().lookup(LookupBatch.newBuilder().addLookups(request).build()).getResults(0);
  }

  /** Empty if there is no such object. */
  public ByteString rootOf(String key) {
    return lookup(key).getObject().getRoot();
  }

  public ListPartsResponse parts(String key, String id, int afterNumber, int limit) {
    return service
        .rpc()
        .listParts(
            ListPartsRequest.newBuilder()
                .setVolumeId(id())
                .setKey(key)
                .setUploadId(id)
                .setAfterNumber(afterNumber)
                .setLimit(limit)
                .build());
  }

  public DeleteVolumeResponse deleteIfEmpty() {
    return service.rpc().deleteVolume(DeleteVolumeRequest.newBuilder().setVolumeId(id()).build());
  }

  public Commit deleteVersion(String key, long version) {
    return at(key).setDeleteObject(DeleteObject.newBuilder().setVersion(version)).build();
  }

  public Commit amend(String key, long version, ByteString root, AmendObject.Builder change) {
    return at(key).setAmendObject(change.setVersion(version).setRoot(root)).build();
  }

  public LookupResult lookup(String key, long version) {
    LookupRequest request =
        LookupRequest.newBuilder()
            .setVolume(volume.getName())
            .setKey(key)
            .setVersion(version)
            .build();
    return service.rpc().lookup(LookupBatch.newBuilder().addLookups(request).build()).getResults(0);
  }

  /** Up to 1,000 versions and delete markers. */
  public List<ObjectEntry> versions() {
    return service
        .rpc()
        .listObjects(
            ListObjectsRequest.newBuilder()
                .setVolumeId(id())
                .setAllVersions(true)
                .setLimit(1000)
                .build())
        .getObjectsList();
  }

  /** Changes each setting that is set there, which must be allowed. */
  public TestVolume set(BucketSettings.Builder settings) {
    settings
        .getAllFields()
        .keySet()
        .forEach(field ->
            assertThat(change(field.getNumber(), settings))
                .isEqualTo(ChangeBucketResponse.getDefaultInstance()));
    return this;
  }

  public TestVolume set(Versioning versioning) {
    return set(BucketSettings.newBuilder().setVersioning(versioning));
  }

  public ChangeBucketResponse change(int setting, BucketSettings.Builder value) {
    return BucketsGrpc.newBlockingStub(service.rpc().getChannel())
        .change(
            ChangeBucketRequest.newBuilder()
                .setVolumeId(id())
                .setSetting(setting)
                .setValue(value)
                .setUser("admin")
                .build());
  }

  public long usedBytes() {
    return JdbcClient.create(service.pool())
        .sql("SELECT used_bytes_of(?)")
        .param(id())
        .query(Long.class)
        .single();
  }
}
