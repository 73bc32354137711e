package io.sealgate.gateway.store;

import com.google.protobuf.ByteString;
import io.sealgate.contract.OpenWriterResponse;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.mirror.Mirror;
import io.sealgate.engine.mirror.Roster;
import io.sealgate.engine.object.ObjectReader;
import io.sealgate.engine.plaintext.PlaintextMemory;
import io.sealgate.engine.volume.VolumeEngine;
import io.sealgate.engine.volume.WriteMemory;
import io.sealgate.gateway.access.Credentials;
import io.sealgate.gateway.live.LiveVolumes;
import io.sealgate.gateway.memory.MemoryBudget;
import io.sealgate.gateway.memory.Share;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.metadata.RemoteKeyring;
import io.sealgate.gateway.metadata.RootSigner;
import io.sealgate.gateway.plaintext.KeptPlaintext;
import io.sealgate.gateway.roots.OwnCommits;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A gateway's place in a deployment: its catalog, objects and volumes, and the work behind them.
 */
public final class Storage implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Storage.class);

  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);

  private final Credentials credentials;
  private final RemoteCatalog catalog;
  private final OpenReads openReads;
  private final GarbageCollector collector;
  private final Writers writers;
  private final ObjectStore objects;
  private final ObjectResealer resealer;
  private final VolumeEngine volumes;
  private final RemoteKeyring keyring;
  private final RootSigner signer;
  private final Mirror backend;
  private final Healing healing;
  private final PageIndex index;
  private final LiveVolumes live = new LiveVolumes();
  private final List<Chore> chores;

  private Storage(
      OpenWriterResponse writer,
      OpenReads openReads,
      MetadataClient client,
      Roster roster,
      PageIndex index,
      PlaintextMemory plaintext,
      MemoryBudget memory) {
    this.index = index;
    this.openReads = openReads;
    backend = new Mirror(roster);
    healing = new Healing(client, backend, memory.bytes(Share.REPAIRS));
    live.giveEach(volume -> KeptPlaintext.open(plaintext, volume));
    keyring = new RemoteKeyring(client);
    signer = new RootSigner(client);
    DamageReports damage = new DamageReports(client);
    ObjectReader reader =
        new ObjectReader(backend, index, keyring, memory.bytes(Share.OBJECT_PAGES));
    credentials = Credentials.from(client);
    OwnCommits ownCommits = new OwnCommits();
    catalog =
        new RemoteCatalog(client, credentials, openReads, ownCommits, memory.bytes(Share.ROOTS));
    VerifiedReads reads =
        new VerifiedReads(reader, backend, healing, damage, catalog, keyring, signer, openReads);
    writers = new Writers(writer, client, roster, index, signer, ownCommits);
    objects = new SealedObjectStore(writers, keyring, reads, live);
    resealer = new ObjectResealer(writers, keyring, reads);
    WriteMemory writes = new WriteMemory(memory.bytes(Share.VOLUME_WRITES));
    MemoryBudget.track(Share.VOLUME_WRITES, writes::usedBytes);
    volumes =
        new VolumeEngine(
            backend, index, keyring, writers::ledger, memory.bytes(Share.VOLUME_PAGES), writes);
    collector = new GarbageCollector(client, backend, openReads);
    chores =
        List.of(
            new Chore("reporting to the metadata service", writers::report),
            new Chore("reporting open reads", openReads::report),
            new Chore("wiping idle plaintext", plaintext::wipeIdle),
            new Chore("reporting damage", damage::sendUnsent),
            new Chore("mending bad copies", healing::mend),
            new Chore("garbage collection", collector::collect));
  }

  /** Waits for the metadata service, however long that takes. The arguments stay the caller's. */
  public static Storage join(
      MetadataClient client,
      Roster roster,
      PageIndex index,
      PlaintextMemory plaintext,
      MemoryBudget memory)
      throws InterruptedException {
    OpenReads openReads = new OpenReads(client);
    while (true) {
      OpenWriterResponse writer = client.await(Writers::open);
      try {
        roster.refresh();
        openReads.report();
        return new Storage(writer, openReads, client, roster, index, plaintext, memory);
      } catch (UnavailableException e) {
        LOG.info("Starting again, since the metadata service went away: {}", e.getMessage());
        Thread.sleep(RETRY_PAUSE);
      }
    }
  }

  /** Tells the service what is being read now, as happens by itself once a second. */
  public void reportReads() throws UnavailableException {
    openReads.report();
  }

  /** Deletes what the service has condemned now, as happens by itself once a second. */
  public void deleteGarbage() throws UnavailableException {
    collector.collect();
  }

  public Mirror backends() {
    return backend;
  }

  /** That of the open writer. */
  public BlobLedger ledger() {
    return writers.ledger();
  }

  /** The local copies of pages. */
  public PageIndex index() {
    return index;
  }

  public Credentials credentials() {
    return credentials;
  }

  public Catalog catalog() {
    return catalog;
  }

  public ObjectStore objects() {
    return objects;
  }

  public ObjectResealer resealer() {
    return resealer;
  }

  /** The engine, as one volume is to use it. */
  public VolumeEngine engineFor(Volume volume) {
    return volumes.through(healing.viewFor(volume.getId(), "", ByteString.EMPTY));
  }

  public RemoteKeyring keyring() {
    return keyring;
  }

  public RootSigner signer() {
    return signer;
  }

  public LiveVolumes live() {
    return live;
  }

  @Override
  public void close() {
    chores.forEach(Chore::close);
    catalog.close();
    try {
      writers.close();
      openReads.close();
    } catch (UnavailableException e) {
      LOG.warn("The writer is left to expire: {}", e.getMessage());
    }
  }
}
