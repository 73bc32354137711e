package io.sealgate.gateway.s3;

import io.sealgate.buckets.VersionIds;
import io.sealgate.buckets.policy.Action;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Ownership;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.UserRef;
import io.sealgate.contract.Versioning;
import io.sealgate.contract.Volume;
import io.sealgate.gateway.http.HttpDates;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.store.Bucket;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A bucket and perhaps a key in it, with what the catalog held there a moment ago.
 *
 * @param guessed whether the volume is only remembered, and the key was not looked up
 */
record Resource(LookupRequest address, LookupResult found, Bucket bucket, boolean guessed) {
  static final String VERSION_HEADER = "x-amz-version-id";
  static final String MARKER_HEADER = "x-amz-delete-marker";

  static LookupRequest.Builder address(String bucket, String key, @Nullable Long version) {
    LookupRequest.Builder address = LookupRequest.newBuilder().setVolume(bucket).setKey(key);
    return version == null ? address : address.setVersion(version);
  }

  static Resource find(Catalog catalog, LookupRequest address) throws IOException {
    return of(
        catalog,
        address,
        Names.couldBeBucket(address.getVolume())
            ? catalog.lookup(address)
            : LookupResult.getDefaultInstance());
  }

  /** For an object that is only to be read. */
  static Resource findToRead(Catalog catalog, LookupRequest address) throws IOException {
    return Names.couldBeBucket(address.getVolume())
        ? of(catalog, address, catalog.lookupToRead(address))
        : find(catalog, address);
  }

  static Resource of(Catalog catalog, LookupRequest address, LookupResult found)
      throws IOException {
    return new Resource(address, found, catalog.bucket(found.getVolume()), /* guessed= */ false);
  }

  static Resource guess(Catalog catalog, LookupRequest address, Volume recent) throws IOException {
    return new Resource(
        address,
        LookupResult.newBuilder().setVolume(recent).build(),
        catalog.bucket(recent),
        /* guessed= */ true);
  }

  /** The same bucket, and another key, which is not looked up. */
  Resource beside(String key, @Nullable Long version) {
    return new Resource(
        address(address.getVolume(), key, version).build(),
        found.toBuilder().clearFound().build(),
        bucket,
        guessed);
  }

  String key() {
    return address.getKey();
  }

  BucketSettings settings() {
    return bucket.settings();
  }

  Volume volume() throws RefusedException {
    if (!found.hasVolume()) {
      throw new RefusedException(Refusal.NO_SUCH_VOLUME);
    }
    return found.getVolume();
  }

  ObjectEntry object() throws S3Exception {
    if (found.hasObject()) {
      return found.getObject();
    }
    if (!found.hasDeleteMarker()) {
      throw address.hasVersion()
          ? S3Error.NO_SUCH_VERSION.because("The specified version does not exist.")
          : ErrorReplies.of(Refusal.NO_SUCH_KEY);
    }
    ObjectEntry marker = found.getDeleteMarker();
    S3Exception failure =
        address.hasVersion()
            ? S3Error.METHOD_NOT_ALLOWED
                .because("That version is a delete marker.")
                .with("Allow", "DELETE")
                .with("Last-Modified", HttpDates.format(marker.getModifiedEpochSeconds()))
            : ErrorReplies.of(Refusal.NO_SUCH_KEY);
    throw failure.with(MARKER_HEADER, "true").with(VERSION_HEADER, VersionIds.of(marker));
  }

  /**
   * The action as a policy sees it here. Without versions, to name the null one changes nothing.
   */
  Action refine(Action action) {
    return address.hasVersion() && settings().getVersioning() != Versioning.NEVER_VERSIONED
        ? action.onVersion()
        : action;
  }

  boolean hasAcls() {
    return settings().getOwnership() != Ownership.BUCKET_OWNER_ENFORCED;
  }

  /** Empty for an object of the bucket's owner. */
  Optional<UserRef> otherOwnerOf(ObjectSettings object) {
    return hasAcls() && object.hasOwner() ? Optional.of(object.getOwner()) : Optional.empty();
  }

  String ownerOf(ObjectSettings object) {
    return otherOwnerOf(object).map(UserRef::getName).orElse(found.getVolume().getOwner());
  }

  /** Names a version in a reply, unless the bucket has never had any. */
  Reply naming(Reply reply, String header, String versionId) {
    return settings().getVersioning() == Versioning.NEVER_VERSIONED
        ? reply
        : reply.with(header, versionId);
  }

  /** Names the object's. */
  Reply naming(Reply reply) {
    return naming(reply, VERSION_HEADER, VersionIds.of(found.getObject()));
  }
}
