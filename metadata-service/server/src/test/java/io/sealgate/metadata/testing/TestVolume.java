package io.sealgate.metadata.testing;

import com.google.protobuf.ByteString;
import io.sealgate.contract.AbortUpload;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CompleteUpload;
import io.sealgate.contract.Content;
import io.sealgate.contract.CopyObject;
import io.sealgate.contract.CreateUpload;
import io.sealgate.contract.DeleteObject;
import io.sealgate.contract.DeleteVolumeRequest;
import io.sealgate.contract.DeleteVolumeResponse;
import io.sealgate.contract.ListPartsRequest;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.LookupBatch;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.PutObject;
import io.sealgate.contract.PutPart;
import io.sealgate.contract.Volume;
import java.util.Map;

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
}
