package io.sealgate.lab.analysis;

import io.sealgate.advisor.Advice;
import io.sealgate.advisor.Advisor;
import io.sealgate.advisor.Goal;
import io.sealgate.contract.Costs;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.workload.costs.CostTimer;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.function.Supplier;

/** The advice for data that is not in a volume yet, as against a new volume's defaults. */
public record Analysis(Findings findings, Advice advice) {
  private static final Duration TIMING_LIMIT = Duration.ofSeconds(15);

  /**
   * Reads samples, and then times the engine on this machine.
   *
   * @param path a folder, whose files become objects, or a disk image; or a link to either
   * @param goal {@code speed} or {@code space}
   * @param requestBytes the size of the reads that are expected, or 0 for the default: whole
   *     objects, and 4 KiB of a disk
   * @throws IOException if there is nothing to analyze; the message names the cause
   */
  public static Analysis of(Path path, String goal, long requestBytes) throws IOException {
    return of(
        path,
        Goal.named(goal),
        requestBytes,
        () -> new CostTimer(BlobStore.USUAL_BLOB_BYTES).measure(TIMING_LIMIT));
  }

  static Analysis of(Path path, Goal goal, long requestBytes, Supplier<Costs> costs)
      throws IOException {
    Survey survey = survey(path, requestBytes);
    return new Analysis(
        survey.findings(), new Advisor(costs.get()).adviseOnAnyAmount(survey.situation(), goal));
  }

  private static Survey survey(Path path, long requestBytes) throws IOException {
    BasicFileAttributes found;
    try {
      found = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      throw Files.isSymbolicLink(path) ? new IOException("it is a link that leads nowhere", e) : e;
    }
    // Opening a pipe would wait for a writer.
    if (found.isOther()) {
      throw new IOException("it is a pipe, socket or device, not a folder or a disk image");
    }
    if (!Files.isReadable(path)) {
      throw new AccessDeniedException(path.toString());
    }
    return found.isDirectory()
        ? new FolderSurvey(path.toRealPath(), FolderSurvey.SAMPLE_BYTES).take(requestBytes)
        : new ImageSurvey(path, ImageSurvey.MOST_STRETCHES).take(requestBytes);
  }
}
