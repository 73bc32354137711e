package io.sealgate.gateway;

import io.sealgate.backends.Backends;
import io.sealgate.contract.GatewayStatus;
import io.sealgate.engine.cipher.Gcm;
import io.sealgate.engine.index.RocksPageIndex;
import io.sealgate.engine.mirror.Mirror;
import io.sealgate.engine.mirror.Side;
import io.sealgate.engine.plaintext.PlaintextMemory;
import io.sealgate.gateway.block.BlockTargets;
import io.sealgate.gateway.block.Portals;
import io.sealgate.gateway.checkpoint.Checkpointing;
import io.sealgate.gateway.costs.CostReporter;
import io.sealgate.gateway.gc.GcTasks;
import io.sealgate.gateway.live.Reporter;
import io.sealgate.gateway.memory.MemoryBudget;
import io.sealgate.gateway.memory.Share;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.mirror.Mirroring;
import io.sealgate.gateway.rewrite.Rewrites;
import io.sealgate.gateway.s3.S3Server;
import io.sealgate.gateway.scrub.Salvage;
import io.sealgate.gateway.scrub.Scrubber;
import io.sealgate.gateway.status.BackendCheck;
import io.sealgate.gateway.status.Description;
import io.sealgate.gateway.status.S3Addresses;
import io.sealgate.gateway.status.StatusReporter;
import io.sealgate.gateway.store.Storage;
import io.sealgate.gateway.trace.Tracing;
import io.sealgate.iscsi.IscsiServer;
import io.sealgate.monitoring.Monitor;
import io.sealgate.monitoring.Readiness;
import io.sealgate.tls.TlsFiles;
import io.sealgate.tls.WatchedIdentity;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts a gateway's parts in order, and stops those that have started in the opposite one. */
final class Gateway implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);

  /** Holds the pages of about 4 TiB at the default block size. */
  private static final long INDEX_BYTES = 1L << 30;

  /** Outlasts the loss of one replica of the metadata service. */
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(10);

  private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();

  private final Readiness readiness =
      new Readiness("starting, or waiting for the metadata service");
  private volatile Runnable drain = () -> {};

  record Ports(int s3, int iscsi, OptionalInt monitor) {}

  /** Returns once every volume can be served. */
  Ports start(GatewayOptions options) throws IOException, InterruptedException {
    S3Addresses s3Addresses = options.s3Addresses();
    InetSocketAddress iscsiAddress = options.iscsiAddress();
    Duration drainDelay = options.operation.drainDelay;
    PlaintextMemory plaintext = options.plaintextMemory();
    MemoryBudget memory = options.memory();

    LOG.info("The memory budget is {}, for {} S3 connections", memory, memory.s3Connections());
    Backends.limitUploads(memory.bytes(Share.BACKEND_UPLOADS));
    Optional<TlsFiles> s3Files = options.s3TlsFiles();
    OptionalInt monitorPort = startMonitor(options.operation);
    memory.publish();
    WatchedIdentity s3Identity = s3Files.isEmpty() ? null : watch("s3", s3Files.get());
    S3Server.Options s3Options = options.s3(s3Identity);
    WatchedIdentity identity = watch("internal", TlsFiles.in(options.metadataTlsFolder));

    MetadataClient client = own(MetadataClient.to(options.metadata, identity));
    RocksPageIndex index = own(new RocksPageIndex(options.index, INDEX_BYTES));
    Gcm.warmUp();
    Mirroring mirroring = own(Mirroring.join(client, options.backends, System.getenv()));
    Checkpointing checkpointing =
        own(Checkpointing.start(client, new Mirror(mirroring.roster()), index));
    Storage storage = own(Storage.join(client, mirroring.roster(), index, plaintext, memory));
    mirroring.follow(storage::ledger);
    List<Side> backends = storage.backends().sides().all();
    own(new Tracing(client, storage.live()));
    Reporter reporter = own(Reporter.start(client, storage.live(), storage.credentials()));
    S3Server s3 =
        own(
            S3Server.start(
                s3Options, storage.catalog(), storage.objects(), new Salvage(client, storage)));
    LOG.info("Serving S3 on port {} from {}", s3.port(), backends);

    BlockTargets targets = own(new BlockTargets(client, storage));
    IscsiServer iscsi =
        own(
            IscsiServer.start(
                iscsiAddress,
                targets,
                memory.bytes(Share.ISCSI_TRANSFERS),
                memory.bytes(Share.ISCSI_UNSOLICITED)));
    MemoryBudget.track(Share.ISCSI_TRANSFERS, iscsi::transferBytes);
    MemoryBudget.track(Share.ISCSI_UNSOLICITED, iscsi::parkedBytes);
    int iscsiPort = iscsi.port();
    own(new Rewrites(client, storage.resealer(), targets));
    Portals portals = options.portals(iscsiPort);
    targets.announce(portals);
    LOG.info("Serving iSCSI on port {}", iscsiPort);

    GatewayStatus status =
        s3Addresses
            .describe(s3.port())
            .setIndexFolder(options.index.toAbsolutePath().toString())
            .setPortal(portals.own().toString())
            .build();
    own(
        StatusReporter.start(
            client,
            new Description(status, identity, s3Identity),
            new BackendCheck(storage.backends()),
            reporter::takeStatusWanted));
    own(
        CostReporter.start(
            client,
            backends.stream()
                .mapToLong(side -> side.backend().targetBlobBytes())
                .min()
                .orElseThrow()));
    own(Scrubber.start(client, storage, checkpointing::replaceIfLost));
    own(GcTasks.start(client, storage, targets));
    drain =
        () -> {
          targets.sendHostsElsewhere();
          s3.drain();
          readiness.withdraw(drainDelay);
        };
    readiness.started(() ->
        targets.silence().compareTo(LONGEST_SILENCE) < 0
            ? Optional.empty()
            : Optional.of("the metadata service does not answer"));
    return new Ports(s3.port(), iscsiPort, monitorPort);
  }

  private OptionalInt startMonitor(OperationOptions options) throws IOException {
    Optional<InetSocketAddress> address = options.monitorAddress();
    return address.isEmpty()
        ? OptionalInt.empty()
        : OptionalInt.of(own(Monitor.start(address.get(), readiness)).port());
  }

  private WatchedIdentity watch(String use, TlsFiles files) throws IOException {
    WatchedIdentity identity = own(WatchedIdentity.start(use, files));
    Monitor.track(identity);
    return identity;
  }

  private <T extends AutoCloseable> T own(T part) {
    started.push(part);
    return part;
  }

  @Override
  public void close() {
    drain.run();
    for (AutoCloseable part = started.poll(); part != null; part = started.poll()) {
      try {
        part.close();
      } catch (Exception e) {
        LOG.warn("Could not stop {} cleanly", part, e);
      }
    }
  }
}
