package io.sealgate.gateway.mirror;

import io.sealgate.contract.AcknowledgeBackendsRequest;
import io.sealgate.contract.BackendEntry;
import io.sealgate.contract.BackendList;
import io.sealgate.contract.ClaimAdoptionRequest;
import io.sealgate.contract.ClaimAdoptionResponse;
import io.sealgate.contract.FinishAdoptionRequest;
import io.sealgate.contract.ListBackendsResponse;
import io.sealgate.contract.MirrorsGrpc;
import io.sealgate.contract.RelocateBackendRequest;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.mirror.Roster;
import io.sealgate.engine.mirror.Side;
import io.sealgate.gateway.metadata.BlobIds;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.store.Chore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a gateway's backends those of the deployment, and their copies alike. */
public final class Mirroring implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Mirroring.class);

  private final MetadataClient client;
  private final BackendPool pool;
  private final RemoteRoster roster;
  private final CatchUp catchUp;
  private final AtomicBoolean adoptionWanted = new AtomicBoolean();
  private final List<Chore> chores = new ArrayList<>();
  private final Set<Side> toldDown = new HashSet<>();
  private long acknowledgedWriter;
  private long acknowledgedRevision;

  private Mirroring(MetadataClient client, BackendPool pool, RemoteRoster roster) {
    this.client = client;
    this.pool = pool;
    this.roster = roster;
    this.catchUp = new CatchUp(client, roster);
  }

  /**
   * Waits for the metadata service, however long that takes, but not for a backend that is away.
   *
   * @throws IOException with a sentence for the operator, if a URL cannot become a backend
   */
  public static Mirroring join(
      MetadataClient client, List<String> givenUrls, Map<String, String> environment)
      throws IOException, InterruptedException {
    List<String> urls = givenUrls.stream().distinct().toList();
    BackendPool pool = new BackendPool(environment);
    BackendList list = Marking.firstBackends(client, pool, urls);
    Locations locations = Locations.resolve(urls, list, pool);
    for (int id : locations.moved()) {
      RelocateBackendRequest found =
          RelocateBackendRequest.newBuilder().setId(id).setUrl(locations.own().get(id)).build();
      Refusals.call(client, stub -> stub.relocateBackend(found));
    }
    Mirroring mirroring =
        new Mirroring(client, pool, new RemoteRoster(client, pool, locations, list));
    for (String url : locations.additions()) {
      ClaimAdoptionRequest proposal = ClaimAdoptionRequest.newBuilder().setUrl(url).build();
      String problem = mirroring.adopt(Refusals.call(client, stub -> stub.claimAdoption(proposal)));
      if (!problem.isEmpty()) {
        mirroring.close();
        throw new IOException(problem);
      }
    }
    return mirroring;
  }

  public Roster roster() {
    return roster;
  }

  /** Starts the background work, for a gateway whose open writer has that ledger. */
  public void follow(Supplier<BlobLedger> ledgers) {
    chores.add(new Chore("following the backends", () -> sync(ledgers.get())));
    chores.add(new Chore("adopting backends", this::adoptWanted));
    chores.add(new Chore("catching backends up", catchUp::run));
  }

  private void sync(BlobLedger ledger) throws UnavailableException {
    probe();
    ListBackendsResponse news = roster.ask();
    long revision = roster.list().getRevision();
    if (revision != acknowledgedRevision || ledger.writer() != acknowledgedWriter) {
      // Listed only now that the new sides are in use: a later blob sees to them itself.
      AcknowledgeBackendsRequest request =
          AcknowledgeBackendsRequest.newBuilder()
              .setWriter(ledger.writer())
              .setRevision(revision)
              .addAllUnsettledBlobs(ledger.unsettled().stream().map(BlobIds::encode).toList())
              .build();
      client.call(MirrorsGrpc::newBlockingStub, stub -> stub.acknowledgeBackends(request));
      acknowledgedRevision = revision;
      acknowledgedWriter = ledger.writer();
    }
    if (news.getAdoptionWanted()) {
      adoptionWanted.set(true);
    }
    if (news.getCopiesOwed()) {
      catchUp.want();
    }
    pool.closeUnused(roster.lastKnown().all().stream().map(Side::backend).toList());
  }

  private void probe() {
    List<Side> sides = roster.lastKnown().all();
    toldDown.retainAll(sides);
    for (Side side : sides) {
      Optional<String> problem = side.problem();
      if (problem.isPresent() && toldDown.add(side)) {
        LOG.warn("Backend {} cannot be used for now: {}", side.id(), problem.get());
      } else if (problem.isEmpty() && toldDown.remove(side)) {
        LOG.info("Backend {} is back", side.id());
      }
      side.probeSoon();
    }
  }

  private void adoptWanted() throws UnavailableException {
    if (adoptionWanted.getAndSet(false)) {
      adopt(
          client.call(
              MirrorsGrpc::newBlockingStub,
              stub -> stub.claimAdoption(ClaimAdoptionRequest.getDefaultInstance())));
    }
  }

  /** Returns the problem, or nothing. */
  private String adopt(ClaimAdoptionResponse claim) throws UnavailableException {
    if (!claim.hasBackend()) {
      return "";
    }
    roster.refresh();
    BackendEntry entry = claim.getBackend();
    FinishAdoptionRequest.Builder result = FinishAdoptionRequest.newBuilder().setId(entry.getId());
    try {
      Marking.mark(roster.backendOf(entry), entry.getId(), roster.list());
    } catch (UnavailableException e) {
      result.setProblem(String.valueOf(e.getMessage()));
    }
    client.call(MirrorsGrpc::newBlockingStub, stub -> stub.finishAdoption(result.build()));
    return result.getProblem();
  }

  @Override
  public void close() {
    chores.forEach(Chore::close);
    roster.close();
    pool.close();
  }
}
