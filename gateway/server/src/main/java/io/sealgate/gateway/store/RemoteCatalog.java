package io.sealgate.gateway.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.sealgate.contract.CreateVolumeRequest;
import io.sealgate.contract.CreateVolumeResponse;
import io.sealgate.contract.DeleteVolumeRequest;
import io.sealgate.contract.DeleteVolumeResponse;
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
import io.sealgate.contract.Volume;
import io.sealgate.engine.Batcher;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.access.Credential;
import io.sealgate.gateway.access.Credentials;
import io.sealgate.gateway.metadata.MetadataClient;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The catalog, asked of the metadata service each time. Lookups that wait together go together. */
final class RemoteCatalog implements Catalog, AutoCloseable {
  /** Keeps a reply within the message limit even if every object has 10,000 parts. */
  private static final int MAX_LOOKUPS_PER_BATCH = 128;

  private final MetadataClient client;
  private final Batcher<LookupRequest, LookupResult> lookups;
  private final Credentials credentials;
  private final OpenReads reads;
  private final Cache<String, Volume> recentVolumes =
      Caffeine.newBuilder()
          .maximumSize(10_000)
          .expireAfterWrite(Duration.ofMillis(200))
          .executor(Runnable::run)
          .build();

  RemoteCatalog(MetadataClient client, Credentials credentials, OpenReads reads) {
    this.reads = reads;
    this.credentials = credentials;
    this.client = client;
    this.lookups = new Batcher<>("lookups", MAX_LOOKUPS_PER_BATCH, request -> 1, this::lookUpAll);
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
  public LookupResult lookup(String volume, String key) throws UnavailableException {
    return lookups.call(LookupRequest.newBuilder().setVolume(volume).setKey(key).build());
  }

  @Override
  public Volume createVolume(String name, String owner)
      throws RefusedException, UnavailableException {
    CreateVolumeRequest request =
        CreateVolumeRequest.newBuilder().setName(name).setOwner(owner).build();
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
