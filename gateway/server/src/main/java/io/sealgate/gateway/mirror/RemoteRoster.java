package io.sealgate.gateway.mirror;

import io.sealgate.contract.BackendEntry;
import io.sealgate.contract.BackendList;
import io.sealgate.contract.ListBackendsRequest;
import io.sealgate.contract.ListBackendsResponse;
import io.sealgate.contract.MirrorsGrpc;
import io.sealgate.contract.RecordShortfallsRequest;
import io.sealgate.contract.RecordUndeletedRequest;
import io.sealgate.engine.Batcher;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.DeploymentMarker;
import io.sealgate.engine.mirror.Roster;
import io.sealgate.engine.mirror.Side;
import io.sealgate.engine.mirror.Sides;
import io.sealgate.gateway.metadata.BlobIds;
import io.sealgate.gateway.metadata.MetadataClient;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the roster at the metadata service. Thread-safe. */
final class RemoteRoster implements Roster, AutoCloseable {
  /** Less than it takes the service to close a silent writer, and so to stop waiting for it. */
  private static final Duration TRUSTED = Duration.ofSeconds(30);

  private static final int SHORTFALLS_PER_CALL = 1000;

  /** A side is the same for as long as these are. */
  private record Identity(int id, long joinedRevision, Backend backend) {}

  private record Known(BackendList list, Sides sides, Map<Identity, Side> byIdentity) {}

  private final MetadataClient client;
  private final BackendPool pool;
  private final Locations locations;
  private final Batcher<Roster.Shortfall, Roster.Shortfall> shortfalls;
  private volatile Known known;
  private volatile long askedNanos = System.nanoTime() - TRUSTED.toNanos();

  RemoteRoster(MetadataClient client, BackendPool pool, Locations locations, BackendList first) {
    this.client = client;
    this.pool = pool;
    this.locations = locations;
    this.known = open(first, Map.of());
    this.shortfalls = new Batcher<>("shortfalls", SHORTFALLS_PER_CALL, one -> 1, this::send);
  }

  BackendList list() {
    return known.list();
  }

  @Override
  public Sides lastKnown() {
    return known.sides();
  }

  @Override
  public Sides current() throws UnavailableException {
    if (System.nanoTime() - askedNanos >= TRUSTED.toNanos()) {
      refresh();
    }
    return known.sides();
  }

  @Override
  public void refresh() throws UnavailableException {
    ask();
  }

  ListBackendsResponse ask() throws UnavailableException {
    long startNanos = System.nanoTime();
    ListBackendsRequest request =
        ListBackendsRequest.newBuilder().setRevision(list().getRevision()).build();
    ListBackendsResponse news =
        client.call(MirrorsGrpc::newBlockingStub, stub -> stub.listBackends(request));
    if (news.hasList()) {
      follow(news.getList());
    }
    askedNanos = startNanos;
    return news;
  }

  private synchronized void follow(BackendList list) {
    if (list.getRevision() > list().getRevision()) {
      known = open(list, known.byIdentity());
    }
  }

  private Known open(BackendList list, Map<Identity, Side> earlier) {
    Map<Identity, Side> sides = new LinkedHashMap<>();
    list.getBackendsList().stream()
        .sorted(
            Comparator.comparing((BackendEntry entry) -> !entry.getComplete())
                .thenComparing(entry -> entry.getUrl().regionMatches(true, 0, "s3:", 0, 3)))
        .forEachOrdered(entry -> {
          Identity identity =
              new Identity(entry.getId(), entry.getJoinedRevision(), backendOf(entry));
          Side side = earlier.get(identity);
          sides.put(
              identity,
              side != null
                  ? side
                  : new Side(
                      identity.backend(),
                      new DeploymentMarker(list.getDeploymentId(), entry.getId()),
                      entry.getJoinedRevision()));
        });
    return new Known(list, new Sides(List.copyOf(sides.values()), list.getMinCopies()), sides);
  }

  Backend backendOf(BackendEntry entry) {
    String url = locations.urlOf(entry);
    try {
      return pool.open(url, entry);
    } catch (IllegalArgumentException e) {
      return new UnopenedBackend(url, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void record(Roster.Shortfall shortfall) throws UnavailableException {
    shortfalls.call(shortfall);
  }

  private List<Roster.Shortfall> send(List<Roster.Shortfall> batch) throws UnavailableException {
    RecordShortfallsRequest.Builder request = RecordShortfallsRequest.newBuilder();
    for (Roster.Shortfall shortfall : batch) {
      request
          .addShortfallsBuilder()
          .setBlob(BlobIds.encode(shortfall.blob()))
          .setLengthBytes(shortfall.lengthBytes())
          .addAllHolders(shortfall.heldBy())
          .putAllKeptBytes(shortfall.keptBytes());
    }
    client.call(MirrorsGrpc::newBlockingStub, stub -> stub.recordShortfalls(request.build()));
    return batch;
  }

  @Override
  public void recordUndeleted(List<BlobId> blobs, List<Integer> sides) throws UnavailableException {
    RecordUndeletedRequest request =
        RecordUndeletedRequest.newBuilder()
            .addAllBlobs(blobs.stream().map(BlobIds::encode).toList())
            .addAllBackends(sides)
            .build();
    client.call(MirrorsGrpc::newBlockingStub, stub -> stub.recordUndeleted(request));
  }

  @Override
  public void close() {
    shortfalls.close();
  }
}
