package io.sealgate.gateway.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.sealgate.buckets.SettingException;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.BucketsGrpc;
import io.sealgate.contract.ChangeBucketRequest;
import io.sealgate.contract.ChangeBucketResponse;
import io.sealgate.contract.CreateVolumeRequest;
import io.sealgate.contract.CreateVolumeResponse;
import io.sealgate.contract.DeleteVolumeRequest;
import io.sealgate.contract.DeleteVolumeResponse;
import io.sealgate.contract.FindUsersRequest;
import io.sealgate.contract.GetBucketSettingsRequest;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListObjectsResponse;
import io.sealgate.contract.ListPartsRequest;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.ListUploadsRequest;
import io.sealgate.contract.ListUploadsResponse;
import io.sealgate.contract.ListVolumesRequest;
import io.sealgate.contract.LookupBatch;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ReadLeaseRequest;
import io.sealgate.contract.ReadLeaseResponse;
import io.sealgate.contract.ReadLeasesGrpc;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.StampedSettings;
import io.sealgate.contract.UserRef;
import io.sealgate.contract.Volume;
import io.sealgate.engine.Batcher;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.access.Credential;
import io.sealgate.gateway.access.Credentials;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.roots.OwnCommits;
import io.sealgate.gateway.roots.RootCache;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The catalog at the metadata service. Lookups that wait together go together. */
final class RemoteCatalog implements Catalog, RootCache.Service, AutoCloseable {
  /** Keeps a reply within the message limit even if every object has 10,000 parts. */
  private static final int MAX_LOOKUPS_PER_BATCH = 64;

  private static final long SETTINGS_CACHE_BYTES = 8 << 20;

  /** What settings take on the heap, for each byte that they take on the wire. */
  private static final int SETTINGS_EXPANSION = 8;

  private final MetadataClient client;
  private final Batcher<LookupRequest, LookupResult> lookups;
  private final Credentials credentials;
  private final OpenReads reads;
  private final RootCache roots;
  private final Cache<String, Volume> recentVolumes =
      Caffeine.newBuilder()
          .maximumSize(10_000)
          .expireAfterWrite(Duration.ofMillis(200))
          .executor(Runnable::run)
          .build();

  private final Cache<Long, Bucket> bucketsByStamp =
      Caffeine.newBuilder()
          .maximumWeight(SETTINGS_CACHE_BYTES)
          .<Long, Bucket>weigher(
              (stamp, bucket) -> 256 + SETTINGS_EXPANSION * bucket.settings().getSerializedSize())
          .executor(Runnable::run)
          .build();

  RemoteCatalog(
      MetadataClient client,
      Credentials credentials,
      OpenReads reads,
      OwnCommits commits,
      long rootsBytes) {
    this.reads = reads;
    this.credentials = credentials;
    this.client = client;
    this.lookups = new Batcher<>("lookups", MAX_LOOKUPS_PER_BATCH, request -> 1, this::lookUpAll);
    this.roots = new RootCache(this, commits, reads::turn, System::nanoTime, rootsBytes);
  }

  private List<LookupResult> lookUpAll(List<LookupRequest> requests) throws UnavailableException {
    LookupBatch batch =
        LookupBatch.newBuilder().setTurn(reads.turn()).addAllLookups(requests).build();
    List<LookupResult> results = client.call(stub -> stub.lookup(batch)).getResultsList();
    long previousId = -1;
    for (LookupResult result : results) {
      if (result.hasVolume() && result.getVolume().getId() != previousId) {
        previousId = result.getVolume().getId();
        recentVolumes.put(result.getVolume().getName(), result.getVolume());
      }
    }
    return results;
  }

  @Override
  public Optional<Volume> recentVolume(String name) {
    return Optional.ofNullable(recentVolumes.getIfPresent(name));
  }

  @Override
  public Optional<Credential> credential(String accessKeyId) throws UnavailableException {
    return credentials.find(accessKeyId);
  }

  @Override
  public LookupResult lookup(LookupRequest request) throws UnavailableException {
    return request.getWithPartList()
        ? lookUpAll(List.of(request)).getFirst()
        : lookups.call(request);
  }

  @Override
  public LookupResult lookupToRead(LookupRequest request) throws UnavailableException {
    return request.getWithPartList() ? lookup(request) : roots.lookup(request);
  }

  @Override
  public ReadLeaseResponse hold(ReadLeaseRequest.Builder request) throws UnavailableException {
    request.setReader(client.reporterId());
    return client.call(ReadLeasesGrpc::newBlockingStub, stub -> stub.hold(request.build()));
  }

  @Override
  public Bucket bucket(Volume volume) throws RefusedException, UnavailableException {
    long stamp = volume.getSettingsStamp();
    Bucket known = stamp == 0 ? Bucket.PLAIN : bucketsByStamp.getIfPresent(stamp);
    if (known != null) {
      return known;
    }
    GetBucketSettingsRequest request =
        GetBucketSettingsRequest.newBuilder().setVolumeId(volume.getId()).build();
    StampedSettings found =
        client.call(BucketsGrpc::newBlockingStub, stub -> stub.getSettings(request));
    if (found.getStamp() == 0) {
      // With no settings, a request that was looked up a moment ago would escape the policy.
      throw new RefusedException(Refusal.NO_SUCH_VOLUME);
    }
    Bucket bucket = Bucket.of(volume.getName(), found.getSettings());
    bucketsByStamp.put(found.getStamp(), bucket);
    return bucket;
  }

  @Override
  public void changeBucket(ChangeBucketRequest change)
      throws RefusedException, UnavailableException {
    ChangeBucketResponse response =
        client.call(BucketsGrpc::newBlockingStub, stub -> stub.change(change));
    if (response.hasRefusal()) {
      throw new RefusedException(response.getRefusal());
    }
    if (response.hasProblem()) {
      throw new SettingException(
          response.getProblem().getKind(), response.getProblem().getSentence());
    }
  }

  @Override
  public List<UserRef> findUsers(Collection<String> names) throws UnavailableException {
    FindUsersRequest request = FindUsersRequest.newBuilder().addAllNames(names).build();
    return client
        .call(BucketsGrpc::newBlockingStub, stub -> stub.findUsers(request))
        .getUsersList();
  }

  @Override
  public Volume createVolume(String name, String owner, BucketSettings settings)
      throws RefusedException, UnavailableException {
    CreateVolumeRequest request =
        CreateVolumeRequest.newBuilder()
            .setName(name)
            .setOwner(owner)
            .setSettings(settings)
            .build();
    CreateVolumeResponse response = client.call(stub -> stub.createVolume(request));
    if (response.hasRefusal()) {
      throw new RefusedException(response.getRefusal());
    }
    return response.getVolume();
  }

  @Override
  public void deleteVolume(Volume volume, String user)
      throws RefusedException, UnavailableException {
    DeleteVolumeRequest request =
        DeleteVolumeRequest.newBuilder().setVolumeId(volume.getId()).setUser(user).build();
    DeleteVolumeResponse response = client.call(stub -> stub.deleteVolume(request));
    recentVolumes.invalidate(volume.getName());
    if (response.hasRefusal()) {
      throw new RefusedException(response.getRefusal());
    }
  }

  @Override
  public List<Volume> listVolumes() throws UnavailableException {
    return client
        .call(stub -> stub.listVolumes(ListVolumesRequest.getDefaultInstance()))
        .getVolumesList();
  }

  @Override
  public ListObjectsResponse listObjects(ListObjectsRequest request) throws UnavailableException {
    return client.call(stub -> stub.listObjects(request));
  }

  @Override
  public ListUploadsResponse listUploads(ListUploadsRequest request) throws UnavailableException {
    return client.call(stub -> stub.listUploads(request));
  }

  @Override
  public ListPartsResponse listParts(ListPartsRequest request) throws UnavailableException {
    return client.call(stub -> stub.listParts(request));
  }

  @Override
  public void close() {
    lookups.close();
  }
}
