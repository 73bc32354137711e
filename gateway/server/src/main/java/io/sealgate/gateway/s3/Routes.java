package io.sealgate.gateway.s3;

import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.BucketConfiguration.Setting;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.ObjectStore;
import java.io.IOException;

/** The routing table. With no default, a new operation does not compile until it has a route. */
final class Routes {
  private final Buckets buckets;
  private final BucketConfiguration settings;
  private final Acls acls;
  private final ObjectTags tags;
  private final ObjectLocks locks;
  private final ObjectListings objectListings;
  private final ObjectReads reads;
  private final ObjectWrites writes;
  private final ObjectCopies copies;
  private final ObjectDeletes deletes;
  private final Uploads uploads;
  private final SalvageReads salvage;
  private final UploadCompletion completion;
  private final UploadListings uploadListings;

  Routes(Catalog catalog, ObjectStore objects, SalvageReads salvage) {
    this.salvage = salvage;
    buckets = new Buckets(catalog);
    acls = new Acls(catalog, objects);
    settings = new BucketConfiguration(catalog, acls);
    tags = new ObjectTags(objects);
    locks = new ObjectLocks(objects);
    objectListings = new ObjectListings(catalog);
    reads = new ObjectReads(objects);
    writes = new ObjectWrites(objects);
    copies = new ObjectCopies(catalog, objects);
    deletes = new ObjectDeletes(objects);
    uploads = new Uploads(catalog, objects);
    completion = new UploadCompletion(catalog, objects);
    uploadListings = new UploadListings(catalog);
  }

  Reply run(Operation operation, Call call) throws IOException {
    return switch (operation) {
      case LIST_BUCKETS -> buckets.list(call);
      case CREATE_BUCKET -> buckets.create(call);
      case HEAD_BUCKET -> Buckets.head();
      case DELETE_BUCKET -> buckets.delete(call);
      case GET_BUCKET_LOCATION -> Buckets.location();
      case GET_BUCKET_ACL, PUT_BUCKET_ACL -> settings.run(call, Setting.ACL);
      case GET_BUCKET_CORS, PUT_BUCKET_CORS, DELETE_BUCKET_CORS -> settings.run(call, Setting.CORS);
      case GET_BUCKET_ENCRYPTION, PUT_BUCKET_ENCRYPTION, DELETE_BUCKET_ENCRYPTION ->
          settings.run(call, Setting.ENCRYPTION);
      case GET_BUCKET_LIFECYCLE, PUT_BUCKET_LIFECYCLE, DELETE_BUCKET_LIFECYCLE ->
          settings.run(call, Setting.LIFECYCLE);
      case GET_BUCKET_OWNERSHIP_CONTROLS,
          PUT_BUCKET_OWNERSHIP_CONTROLS,
          DELETE_BUCKET_OWNERSHIP_CONTROLS ->
          settings.run(call, Setting.OWNERSHIP);
      case GET_BUCKET_POLICY, PUT_BUCKET_POLICY, DELETE_BUCKET_POLICY ->
          settings.run(call, Setting.POLICY);
      case GET_PUBLIC_ACCESS_BLOCK, PUT_PUBLIC_ACCESS_BLOCK, DELETE_PUBLIC_ACCESS_BLOCK ->
          settings.run(call, Setting.PUBLIC_ACCESS_BLOCK);
      case GET_BUCKET_TAGGING, PUT_BUCKET_TAGGING, DELETE_BUCKET_TAGGING ->
          settings.run(call, Setting.TAGS);
      case GET_BUCKET_VERSIONING, PUT_BUCKET_VERSIONING -> settings.run(call, Setting.VERSIONING);
      case GET_OBJECT_LOCK_CONFIGURATION, PUT_OBJECT_LOCK_CONFIGURATION ->
          settings.run(call, Setting.OBJECT_LOCK);
      case GET_BUCKET_POLICY_STATUS -> BucketConfiguration.policyStatus(call);
      case PREFLIGHT -> CrossOrigin.preflight(call);
      case GET_OBJECT_ACL -> Acls.ofObject(call);
      case PUT_OBJECT_ACL -> acls.putOnObject(call);
      case GET_OBJECT_TAGGING -> ObjectTags.get(call);
      case PUT_OBJECT_TAGGING -> tags.put(call);
      case DELETE_OBJECT_TAGGING -> tags.delete(call);
      case GET_OBJECT_RETENTION -> ObjectLocks.retention(call);
      case PUT_OBJECT_RETENTION -> locks.putRetention(call);
      case GET_OBJECT_LEGAL_HOLD -> ObjectLocks.legalHold(call);
      case PUT_OBJECT_LEGAL_HOLD -> locks.putLegalHold(call);
      case LIST_OBJECTS -> objectListings.listV1(call);
      case LIST_OBJECTS_V2 -> objectListings.listV2(call);
      case LIST_OBJECT_VERSIONS -> objectListings.listVersions(call);
      case GET_OBJECT, HEAD_OBJECT -> reads.get(call);
      case GET_OBJECT_ATTRIBUTES -> ObjectAttributes.get(call);
      case SALVAGE -> salvage.get(call);
      case PUT_OBJECT -> writes.put(call);
      case POST_OBJECT -> writes.post(call);
      case COPY_OBJECT -> copies.copy(call);
      case DELETE_OBJECT -> deletes.deleteOne(call);
      case DELETE_OBJECTS -> deletes.deleteMany(call);
      case CREATE_MULTIPART_UPLOAD -> uploads.create(call);
      case UPLOAD_PART -> uploads.uploadPart(call);
      case UPLOAD_PART_COPY -> uploads.copyPart(call);
      case ABORT_MULTIPART_UPLOAD -> uploads.abort(call);
      case COMPLETE_MULTIPART_UPLOAD -> completion.complete(call);
      case LIST_MULTIPART_UPLOADS -> uploadListings.listUploads(call);
      case LIST_PARTS -> uploadListings.listParts(call);
    };
  }
}
