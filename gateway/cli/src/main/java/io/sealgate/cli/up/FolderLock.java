package io.sealgate.cli.up;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * One {@code up} to a data folder. The kernel holds the lock, so it ends with its process.
 *
 * <p>Whoever kills a service and runs {@code up} again expects it to start, even though the earlier
 * {@code up} lives on. So the holder says until when it is unsettled, and during that time a
 * newcomer may ask it to hand over. The request is a file, so no signal can hit a reused pid.
 */
final class FolderLock implements AutoCloseable {
  private static final String UP = "up";
  private static final List<String> SERVICES =
      List.of(Gateway.NAME, MetadataService.NAME, Postgres.NAME);
  private static final Duration KILLED_HOLDER_EXITS = Duration.ofSeconds(1);
  private static final Duration HAND_OVER_LIMIT = Duration.ofMinutes(2);
  private static final long NOTHING = -1;

  private final DataFolder folder;
  private final FileChannel channel;
  private final Path unsettledUntil;
  private final Path handOverRequest;
  private boolean held;

  private FolderLock(DataFolder folder) throws IOException {
    this.folder = folder;
    this.channel = FileChannel.open(folder.trusted().resolve("up.lock"), CREATE, WRITE);
    this.unsettledUntil = folder.run("unsettled-until");
    this.handOverRequest = folder.run("hand-over");
  }

  /** Changes nothing if a healthy deployment holds the folder. */
  static FolderLock acquire(DataFolder folder, Terminal terminal)
      throws IOException, InterruptedException {
    FolderLock lock = new FolderLock(folder);
    try {
      if (!Deadline.after(KILLED_HOLDER_EXITS).await(lock::tryLock)) {
        lock.takeOver(terminal);
      }
      lock.clearRunFiles();
      PrivateFiles.replace(folder.pidFile(UP), ProcessHandle.current().pid() + "\n");
      return lock;
    } catch (IOException | InterruptedException | RuntimeException e) {
      lock.channel.close();
      throw e;
    }
  }

  /** Lets another {@code up} take over until the given time. */
  void unsettledUntil(Instant time) throws IOException {
    PrivateFiles.replace(unsettledUntil, time.getEpochSecond() + "\n");
  }

  boolean handOverRequested() {
    return numberIn(handOverRequest) == ProcessHandle.current().pid();
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      clearRunFiles();
    }
  }

  private void takeOver(Terminal terminal) throws IOException, InterruptedException {
    long holder = numberIn(folder.pidFile(UP));
    if (holderIsUnsettled(holder)) {
      terminal.notice("Taking over from an earlier 'sealgate up' that is not fully running.");
      PrivateFiles.replace(handOverRequest, holder + "\n");
      Deadline.after(HAND_OVER_LIMIT)
          .await(() -> numberIn(folder.pidFile(UP)) != holder || tryLock());
    }
    if (!Deadline.after(KILLED_HOLDER_EXITS).await(this::tryLock)) {
      throw new CommandFailure(
          "the data folder %s is already in use by another 'sealgate up'%s."
              .formatted(folder.root(), holder == NOTHING ? "" : " (process " + holder + ")"));
    }
  }

  private boolean holderIsUnsettled(long holder) {
    if (numberIn(unsettledUntil) >= Instant.now().getEpochSecond()) {
      return true;
    }
    // The holder may not have noticed yet. Pids mean nothing if it is in another container.
    return ProcessTable.isRunning(holder)
        && SERVICES.stream()
            .map(service -> numberIn(folder.pidFile(service)))
            .anyMatch(pid -> pid != NOTHING && !ProcessTable.isRunning(pid));
  }

  private boolean tryLock() throws IOException {
    held = held || channel.tryLock() != null;
    return held;
  }

  private void clearRunFiles() throws IOException {
    for (String service : SERVICES) {
      Files.deleteIfExists(folder.pidFile(service));
    }
    Files.deleteIfExists(folder.pidFile(UP));
    Files.deleteIfExists(handOverRequest);
    Files.deleteIfExists(unsettledUntil);
  }

  private static long numberIn(Path file) {
    try {
      return Long.parseLong(Files.readString(file).strip());
    } catch (IOException | NumberFormatException absentOrDamaged) {
      return NOTHING;
    }
  }
}
