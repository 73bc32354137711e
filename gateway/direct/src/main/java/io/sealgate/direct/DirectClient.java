package io.sealgate.direct;

import io.sealgate.backends.Backends;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.blob.DeploymentMarker;
import io.sealgate.engine.blob.MarkedBlobStore;
import io.sealgate.sharing.KeyObject;
import io.sealgate.sharing.pgp.KeyException;
import io.sealgate.sharing.pgp.PgpIdentity;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Seals and verifies on the user's own machine, and talks only to the backend and the metadata
 * service. Thread-safe. Besides {@link IOException}, calls throw {@link KeyException} for a key or
 * a key object that cannot be used.
 */
public final class DirectClient implements AutoCloseable {
  /** A file, as the service lists it. */
  public record FileSummary(String key, long sizeBytes, Instant modifiedAt) {}

  /**
   * What a pass over a volume did.
   *
   * @param damaged the keys of the files that failed verification
   */
  public record Pass(long files, long bytes, List<String> damaged) {}

  /** Takes one file of a listing. */
  public interface Visitor {
    void visit(FileSummary file) throws IOException;
  }

  private interface Work {
    /** Returns whether the file needed it. */
    boolean take(RemoteFile file) throws IOException;
  }

  private final Service service;
  private final PgpIdentity identity;
  private final Pins pins;
  private final Supplier<String> backendUrl;
  private final Map<String, String> environment;
  private @Nullable BlobStore backend;
  private int backendId;

  /**
   * The service stays the caller's.
   *
   * @param backendUrl the deployment's, as this machine reaches it; asked for at its first use
   * @param environment holds the variables that name an S3 backend's credentials
   */
  public DirectClient(
      Service service,
      PgpIdentity identity,
      Pins pins,
      Supplier<String> backendUrl,
      Map<String, String> environment) {
    this.service = service;
    this.identity = identity;
    this.pins = pins;
    this.backendUrl = backendUrl;
    this.environment = Map.copyOf(environment);
  }

  /** In the order of their keys' bytes. Names and sizes are the service's word, and take no key. */
  public static void list(Service service, String volume, String prefix, Visitor visitor)
      throws IOException {
    for (String after = ""; ; ) {
      JsonNode page =
          service.get(
              Service.volumePath(volume)
                  + "/files?prefix="
                  + Service.escape(prefix)
                  + "&after="
                  + Service.escape(after));
      if (page.isEmpty()) {
        return;
      }
      for (JsonNode file : page) {
        after = file.path("key").asString();
        visitor.visit(
            new FileSummary(
                after,
                file.path("sizeBytes").asLong(),
                Instant.parse(file.path("modifiedAt").asString())));
      }
    }
  }

  /** As {@link FileReader#get}. */
  public long get(String volume, String key, OutputStream sink) throws IOException {
    // First, so that the key object is no older than the file.
    RemoteFile file = RemoteFile.require(service, volume, key);
    return reader(volume).read(file, sink);
  }

  /** As {@link FileWriter#put}. */
  public long put(String volume, String key, InputStream content) throws IOException {
    try (FileWriter writer = writer(volume)) {
      long sizeBytes = writer.put(key, content);
      KeyObject object = writer.volume().object();
      if (object.files().stream().anyMatch(file -> file.key().equals(key))
          && object.signerFingerprint().equals(identity.certificate().fingerprint())) {
        endToEnd(volume).refresh();
      }
      return sizeBytes;
    }
  }

  /** For many files: it opens the key object once. */
  public FileReader reader(String volume) throws IOException {
    return reader(OpenVolume.fetch(service, volume, identity, pins));
  }

  /** For many files. Close it, so that the service can free what was not committed. */
  public FileWriter writer(String volume) throws IOException {
    // First, so that the key object names this writer, and its settings are no older than the
    // writer's.
    Committer committer = Committer.open(service, volume, backendId(), identity);
    try {
      OpenVolume open = OpenVolume.fetch(service, volume, identity, pins);
      return new FileWriter(committer, open, identity, backendOf(open));
    } catch (IOException | RuntimeException e) {
      committer.close();
      throw e;
    }
  }

  /** For its owner. */
  public EndToEndVolume endToEnd(String volume) {
    return new EndToEndVolume(service, volume, identity, pins);
  }

  /** Reads and verifies every file. */
  public Pass scrub(String volume) throws IOException {
    OpenVolume open = OpenVolume.fetch(service, volume, identity, pins);
    FileReader reader = reader(open);
    return pass(
        open,
        file -> {
          reader.read(file, OutputStream.nullOutputStream());
          return true;
        });
  }

  /**
   * Seals again each file of an end-to-end volume that is not under its newest key. After an
   * interruption, call it again: it passes over what is done.
   */
  public Pass rewrite(String volume) throws IOException {
    Pass pass;
    boolean sharesFiles;
    try (FileWriter writer = writer(volume)) {
      KeyObject object = writer.volume().object();
      if (!object.volume().endToEnd()) {
        throw new DirectException("Gateways rewrite this volume: see volume set and key rotate.");
      }
      sharesFiles = !object.files().isEmpty();
      FileReader reader = reader(writer.volume());
      pass =
          pass(
              writer.volume(),
              file -> {
                boolean stale =
                    file.topEpoch()
                        .map(epoch ->
                            !OpenVolume.hex(epoch.keyVersion()).equals(object.newest().id()))
                        .orElse(file.entry().getSizeBytes() > 0);
                if (stale) {
                  writer.reseal(file, sink -> reader.read(file, sink));
                }
                return stale;
              });
    }
    if (sharesFiles) {
      endToEnd(volume).refresh();
    }
    return pass;
  }

  /** No file may end the pass, or a writer could keep all after theirs from a new key. */
  private Pass pass(OpenVolume open, Work work) throws IOException {
    String volume = open.object().volume().name();
    LongSummaryStatistics sizes = new LongSummaryStatistics();
    List<String> damaged = new ArrayList<>();
    list(
        service,
        volume,
        "",
        listed -> {
          Optional<RemoteFile> file = RemoteFile.find(service, volume, listed.key());
          try {
            if (file.isPresent() && work.take(file.get())) {
              sizes.accept(file.get().entry().getSizeBytes());
            }
          } catch (MissingKeyException e) {
            if (!open.holdsEveryKey() || !isLatest(open)) {
              throw e;
            }
            damaged.add(listed.key());
          } catch (KeyException e) {
            throw e;
          } catch (DamagedFileException | RuntimeException e) {
            // The unchecked ones come from pages that a writer has sealed properly, and made
            // wrongly.
            damaged.add(listed.key());
          }
        });
    return new Pass(sizes.getCount(), sizes.getSum(), damaged);
  }

  private boolean isLatest(OpenVolume open) throws IOException {
    KeyObject latest =
        OpenVolume.fetch(service, open.object().volume().name(), identity, pins).object();
    return latest.newest().equals(open.object().newest());
  }

  private FileReader reader(OpenVolume volume) throws IOException {
    return new FileReader(service, volume, backendOf(volume), backendId());
  }

  private MarkedBlobStore backendOf(OpenVolume volume) throws IOException {
    DeploymentMarker marker =
        new DeploymentMarker(volume.object().volume().deployment(), backendId());
    MarkedBlobStore marked = new MarkedBlobStore(backend(), marker.text());
    marked.checkMarker();
    return marked;
  }

  /** Which of a mirror's backends this is. Whose it is, is checked before it is used. */
  private synchronized int backendId() throws IOException {
    if (backendId == 0) {
      backendId =
          backend()
              .readMarker()
              .flatMap(DeploymentMarker::parse)
              .map(DeploymentMarker::backend)
              .orElse(0);
    }
    return Math.max(1, backendId);
  }

  private synchronized BlobStore backend() throws IOException {
    if (backend == null) {
      try {
        backend = Backends.open(backendUrl.get(), environment);
      } catch (IllegalArgumentException e) {
        throw new DirectException("The backend cannot be used: " + e.getMessage() + ".", e);
      }
    }
    return backend;
  }

  @Override
  public synchronized void close() {
    if (backend != null) {
      backend.close();
    }
  }
}
