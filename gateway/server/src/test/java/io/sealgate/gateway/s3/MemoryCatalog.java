package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.buckets.BucketRules;
import io.sealgate.contract.Access;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.ChangeBucketRequest;
import io.sealgate.contract.GetCredentialResponse;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListObjectsResponse;
import io.sealgate.contract.ListPartsRequest;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.ListUploadsRequest;
import io.sealgate.contract.ListUploadsResponse;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Part;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Upload;
import io.sealgate.contract.User;
import io.sealgate.contract.UserRef;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.access.Credential;
import io.sealgate.gateway.access.Credentials;
import io.sealgate.gateway.store.Bucket;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.RefusedException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A catalog in memory, which keeps no versions. Each user's access key id is their name. */
public class MemoryCatalog implements Catalog {
  public static final String SECRET = "a/secret+key";
  static final Duration LEASE = Duration.ofSeconds(5);

  private static final Comparator<String> BY_BYTES =
      (a, b) -> Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8));

  record OpenUpload(Upload upload, NavigableMap<Integer, Part> parts) {}

  record Contents(
      Volume volume,
      BucketSettings settings,
      Map<String, ObjectEntry> objects,
      Map<String, OpenUpload> uploads) {}

  final AtomicInteger lookups = new AtomicInteger();
  final AtomicLong nanos = new AtomicLong();
  final Credentials credentials = new Credentials(this::lease, nanos::get);
  volatile Volume recent;
  private final Map<String, Contents> buckets = new TreeMap<>();
  private final Map<String, User> users = new TreeMap<>();
  private long lastId;
  private long lastUserId;

  public MemoryCatalog() {
    addUser(User.newBuilder().setName("admin").setAdministrator(true));
    addUser(User.newBuilder().setName("maker").setCanCreateVolumes(true));
    addUser(User.newBuilder().setName("guest"));
  }

  @Override
  public Optional<Credential> credential(String accessKeyId) throws UnavailableException {
    return credentials.find(accessKeyId);
  }

  /** The gateway hears of this and of the next two only when its credentials end. */
  synchronized void addUser(User.Builder user) {
    users.put(user.getName(), user.setId(user.getId() == 0 ? ++lastUserId : user.getId()).build());
  }

  synchronized void removeUser(String name) {
    users.remove(name);
  }

  synchronized void grant(String bucket, String user, Access access) {
    addUser(users.get(user).toBuilder().putRights(buckets.get(bucket).volume().getId(), access));
  }

  private synchronized GetCredentialResponse lease(String name) {
    if (!users.containsKey(name)) {
      return GetCredentialResponse.getDefaultInstance();
    }
    return GetCredentialResponse.newBuilder()
        .setUser(users.get(name))
        .setSecretAccessKey(SECRET)
        .setValidMillis(LEASE.toMillis())
        .build();
  }

  @Override
  public synchronized LookupResult lookup(String volume, String key) {
    return lookup(LookupRequest.newBuilder().setVolume(volume).setKey(key).build());
  }

  /** Each object is its key's null version. */
  @Override
  public synchronized LookupResult lookup(LookupRequest request) {
    lookups.incrementAndGet();
    LookupResult.Builder result = LookupResult.newBuilder();
    Contents bucket = buckets.get(request.getVolume());
    if (bucket != null) {
      result.setVolume(bucket.volume());
      Optional.ofNullable(bucket.objects().get(request.getKey()))
          .filter(object -> request.getVersion() == 0)
          .ifPresent(result::setObject);
    }
    return result.build();
  }

  @Override
  public Optional<Volume> recentVolume(String name) {
    return Optional.ofNullable(recent).filter(volume -> volume.getName().equals(name));
  }

  @Override
  public synchronized Bucket bucket(Volume volume) {
    return volume.getSettingsStamp() == 0
        ? Bucket.PLAIN
        : Bucket.of(volume.getName(), bucket(volume.getId()).settings());
  }

  @Override
  public synchronized void changeBucket(ChangeBucketRequest change) {
    Contents old = bucket(change.getVolumeId());
    BucketSettings settings =
        BucketRules.change(
            old.volume(), old.settings(), change.getSetting(), change.getValue(), this::findUsers);
    Volume stamped = old.volume().toBuilder().setSettingsStamp(++lastId).build();
    buckets.put(stamped.getName(), new Contents(stamped, settings, old.objects(), old.uploads()));
  }

  @Override
  public synchronized List<UserRef> findUsers(Collection<String> names) {
    return users.values().stream()
        .filter(user -> names.contains(user.getName()))
        .map(VolumeRights::refTo)
        .toList();
  }

  public Volume createVolume(String name, String owner) throws RefusedException {
    return createVolume(name, owner, BucketSettings.getDefaultInstance());
  }

  @Override
  public synchronized Volume createVolume(String name, String owner, BucketSettings settings)
      throws RefusedException {
    if (buckets.containsKey(name)) {
      throw new RefusedException(Refusal.VOLUME_EXISTS);
    }
    Volume volume =
        Volume.newBuilder()
            .setId(++lastId)
            .setName(name)
            .setOwner(owner)
            .setSettingsStamp(settings.getSerializedSize() == 0 ? 0 : lastId)
            .build();
    buckets.put(name, new Contents(volume, settings, new TreeMap<>(BY_BYTES), new TreeMap<>()));
    return volume;
  }

  @Override
  public synchronized void deleteVolume(Volume volume, String user) throws RefusedException {
    if (!bucket(volume.getId()).objects().isEmpty()) {
      throw new RefusedException(Refusal.VOLUME_NOT_EMPTY);
    }
    buckets.remove(volume.getName());
  }

  @Override
  public synchronized List<Volume> listVolumes() {
    return buckets.values().stream().map(Contents::volume).toList();
  }

  @Override
  public synchronized ListObjectsResponse listObjects(ListObjectsRequest request) {
    ListObjectsResponse.Builder page = ListObjectsResponse.newBuilder();
    String last = request.getAfter();
    for (ObjectEntry object : bucket(request.getVolumeId()).objects().values()) {
      String key = object.getKey();
      String delimiter = request.getDelimiter();
      int cut = delimiter.isEmpty() ? -1 : key.indexOf(delimiter, request.getPrefix().length());
      String name = cut < 0 ? key : key.substring(0, cut + delimiter.length());
      if (!key.startsWith(request.getPrefix()) || BY_BYTES.compare(name, last) <= 0) {
        continue;
      }
      if (page.getObjectsCount() + page.getCommonPrefixesCount() == request.getLimit()) {
        return page.setTruncated(true).setNextAfter(last).build();
      }
      if (cut < 0) {
        page.addObjects(object);
      } else {
        page.addCommonPrefixes(name);
      }
      last = name;
    }
    return page.build();
  }

  /** Knows no delimiter. */
  @Override
  public synchronized ListUploadsResponse listUploads(ListUploadsRequest request) {
    String after = request.getAfterKey() + '\0' + request.getAfterUploadId();
    List<Upload> rest =
        bucket(request.getVolumeId()).uploads().values().stream()
            .map(OpenUpload::upload)
            .filter(upload -> upload.getKey().startsWith(request.getPrefix()))
            .filter(upload -> BY_BYTES.compare(upload.getKey() + '\0' + upload.getId(), after) > 0)
            .sorted(Comparator.comparing(Upload::getKey, BY_BYTES))
            .toList();
    List<Upload> listed = rest.stream().limit(request.getLimit()).toList();
    ListUploadsResponse.Builder page = ListUploadsResponse.newBuilder().addAllUploads(listed);
    if (listed.size() < rest.size()) {
      page.setTruncated(true)
          .setNextAfterKey(listed.getLast().getKey())
          .setNextAfterUploadId(listed.getLast().getId());
    }
    return page.build();
  }

  @Override
  public synchronized ListPartsResponse listParts(ListPartsRequest request) {
    OpenUpload open = bucket(request.getVolumeId()).uploads().get(request.getUploadId());
    if (open == null || !open.upload().getKey().equals(request.getKey())) {
      return ListPartsResponse.getDefaultInstance();
    }
    Map<Integer, Part> rest = open.parts().tailMap(request.getAfterNumber(), false);
    return ListPartsResponse.newBuilder()
        .setUpload(open.upload())
        .addAllParts(rest.values().stream().limit(request.getLimit()).toList())
        .setTruncated(rest.size() > request.getLimit())
        .build();
  }

  synchronized Contents bucket(long id) {
    return buckets.values().stream().filter(b -> b.volume().getId() == id).findAny().orElseThrow();
  }
}
