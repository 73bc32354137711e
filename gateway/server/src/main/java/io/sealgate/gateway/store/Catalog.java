package io.sealgate.gateway.store;

import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.ChangeBucketRequest;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListObjectsResponse;
import io.sealgate.contract.ListPartsRequest;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.ListUploadsRequest;
import io.sealgate.contract.ListUploadsResponse;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.UserRef;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.access.Credential;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * The trusted namespace. Thread-safe; every call blocks, for a bounded time. Nothing here decides
 * who may do what. Each answer reflects all that any gateway acknowledged before the call.
 */
public interface Catalog {
  /** Unlike the rest, a credential that exists is served from memory while it is current. */
  Optional<Credential> credential(String accessKeyId) throws UnavailableException;

  /** Finds a volume and, unless {@code key} is empty, an object in it, in one round trip. */
  default LookupResult lookup(String volume, String key) throws UnavailableException {
    return lookup(LookupRequest.newBuilder().setVolume(volume).setKey(key).build());
  }

  LookupResult lookup(LookupRequest request) throws UnavailableException;

  /** The same answer, less the room in a quota, but from memory if it is asked for often. */
  default LookupResult lookupToRead(LookupRequest request) throws UnavailableException {
    return lookup(request);
  }

  /** Finds what has become of that version. */
  default LookupResult lookupAgain(Volume volume, ObjectEntry object) throws UnavailableException {
    return lookup(
        LookupRequest.newBuilder()
            .setVolume(volume.getName())
            .setKey(object.getKey())
            .setVersion(object.getVersion())
            .build());
  }

  /** The settings that the volume had when it was looked up, or later ones. Mostly from memory. */
  Bucket bucket(Volume volume) throws RefusedException, UnavailableException;

  /** Throws a {@code SettingException} if the setting is declined. */
  void changeBucket(ChangeBucketRequest change) throws RefusedException, UnavailableException;

  /** Those that exist. */
  List<UserRef> findUsers(Collection<String> names) throws UnavailableException;

  /**
   * The volume that had this name a moment ago, if that is known without asking. It may be gone by
   * now, so use it only for a change: its commit checks that this very volume still exists.
   */
  Optional<Volume> recentVolume(String name);

  Volume createVolume(String name, String owner, BucketSettings settings)
      throws RefusedException, UnavailableException;

  void deleteVolume(Volume volume, String user) throws RefusedException, UnavailableException;

  List<Volume> listVolumes() throws UnavailableException;

  ListObjectsResponse listObjects(ListObjectsRequest request) throws UnavailableException;

  ListUploadsResponse listUploads(ListUploadsRequest request) throws UnavailableException;

  ListPartsResponse listParts(ListPartsRequest request) throws UnavailableException;
}
