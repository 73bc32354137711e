package io.sealgate.gateway.scrub;

import com.google.protobuf.ByteString;
import io.sealgate.contract.ClaimScrubRequest;
import io.sealgate.contract.ScrubFinding;
import io.sealgate.contract.ScrubResult;
import io.sealgate.contract.ScrubStep;
import io.sealgate.contract.ScrubsGrpc;
import io.sealgate.contract.StoredFile;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.mirror.Side;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.store.Chore;
import io.sealgate.gateway.store.Storage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongPredicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes steps of scrubs. Each verifies the same ranges on one backend after another. */
public final class Scrubber implements Chore.Work {
  private static final Logger LOG = LoggerFactory.getLogger(Scrubber.class);

  /** For all backends together. A claim lasts several times as long. */
  private static final Duration STEP_TIME = Duration.ofSeconds(4);

  private static final int PIECE_BYTES = 1 << 20;

  private record Covered(StoredFile file, long fromBytes, long toBytes) {}

  private final MetadataClient client;
  private final Storage storage;
  private final Chore.Work afterRepair;

  private Scrubber(MetadataClient client, Storage storage, Chore.Work afterRepair) {
    this.afterRepair = afterRepair;
    this.client = client;
    this.storage = storage;
  }

  public static Chore start(MetadataClient client, Storage storage, Chore.Work afterRepair) {
    return new Chore("scrubbing", new Scrubber(client, storage, afterRepair));
  }

  @Override
  public void run() throws UnavailableException {
    while (!Thread.currentThread().isInterrupted()) {
      ScrubStep step =
          client.call(
              ScrubsGrpc::newBlockingStub,
              stub -> stub.claimStep(ClaimScrubRequest.getDefaultInstance()));
      if (!step.hasClaim()) {
        return;
      }
      ScrubResult result = attempt(step).setClaim(step.getClaim()).build();
      client.call(ScrubsGrpc::newBlockingStub, stub -> stub.finishStep(result));
    }
  }

  private ScrubResult.Builder attempt(ScrubStep step) {
    try (Sweep sweep = new Sweep(PIECE_BYTES, PIECE_BYTES)) {
      return take(step, sweep);
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "The scrub of volume {} has to wait: {}",
          step.getVolume().getId(),
          e.getMessage(),
          e instanceof RuntimeException ? e : null);
      return ScrubResult.newBuilder().setProblem(String.valueOf(e.getMessage()));
    }
  }

  private ScrubResult.Builder take(ScrubStep step, Sweep sweep) throws IOException {
    ScrubResult.Builder result = ScrubResult.newBuilder();
    List<Side> sides = usableSides(result);
    List<Covered> covered = new ArrayList<>();
    List<ScrubFinding> findings = new ArrayList<>();
    for (Side side : sides) {
      SideScrub scrub = new SideScrub(client, storage, step.getVolume(), side, sweep);
      if (covered.isEmpty()) {
        covered = lead(step, scrub, STEP_TIME.dividedBy(sides.size()), result);
      } else {
        for (Covered range : covered) {
          scrub.verify(range.file(), range.fromBytes(), range.toBytes(), cost -> true);
        }
      }
      findings.addAll(scrub.damaged());
      try {
        findings.addAll(scrub.mend());
      } catch (UnavailableException e) {
        result.putPassedOver(side.id(), "it could not be mended: " + e.getMessage());
      }
    }
    if (findings.stream().anyMatch(ScrubFinding::getUnreadable)
        && usableSides(result).size() < storage.backends().sides().all().size()) {
      // The backend that is away may have these ranges.
      findings.removeIf(ScrubFinding::getUnreadable);
    }
    if (findings.stream().anyMatch(ScrubFinding::getRepaired)) {
      tellOfRepair();
    }
    return result.addAllFindings(merged(findings));
  }

  /** Its failure must not lose the findings, which a second try would not make again. */
  private void tellOfRepair() {
    try {
      afterRepair.run();
    } catch (UnavailableException e) {
      LOG.warn("The backends' checkpoints could not be renewed: {}", e.getMessage());
    }
  }

  /** Throws if there are none. */
  private List<Side> usableSides(ScrubResult.Builder result) throws UnavailableException {
    List<Side> all = storage.backends().sides().all();
    List<Side> usable = new ArrayList<>();
    for (Side side : all) {
      try {
        side.checkMarker();
        usable.add(side);
      } catch (UnavailableException e) {
        result.putPassedOver(side.id(), String.valueOf(e.getMessage()));
        if (usable.isEmpty() && side.equals(all.getLast())) {
          throw e;
        }
      }
    }
    return usable;
  }

  /** The first backend decides how far the step goes. */
  private static List<Covered> lead(
      ScrubStep step, SideScrub scrub, Duration time, ScrubResult.Builder result)
      throws IOException {
    long deadlineNanos = System.nanoTime() + time.toNanos();
    LongPredicate mayGoOn =
        cost ->
            result.getCostBytes() + cost < step.getBudgetBytes()
                && System.nanoTime() - deadlineNanos < 0;
    List<Covered> covered = new ArrayList<>();
    for (StoredFile file : step.getFilesList()) {
      long fromBytes = covered.isEmpty() ? step.getFromBytes() : 0;
      Sweep.Progress progress = scrub.verify(file, fromBytes, file.getSizeBytes(), mayGoOn);
      covered.add(new Covered(file, fromBytes, progress.throughBytes()));
      boolean whole = progress.throughBytes() >= file.getSizeBytes();
      result
          .setVerifiedBytes(result.getVerifiedBytes() + progress.storedBytes())
          .setCostBytes(result.getCostBytes() + progress.costBytes())
          .setNextName(file.getNameBytes())
          .setNextVersion(file.getVersion() + (whole ? 1 : 0))
          .setNextBytes(whole ? 0 : progress.throughBytes());
      if (!whole || !mayGoOn.test(0)) {
        break;
      }
    }
    return covered;
  }

  /** In order, with those that touch joined: each backend's pass meets the same losses. */
  private static List<ScrubFinding> merged(List<ScrubFinding> findings) {
    findings.sort(
        Comparator.comparing(ScrubFinding::getRepaired)
            .thenComparing(
                one -> one.getFile().getNameBytes(), ByteString.unsignedLexicographicalComparator())
            .thenComparingLong(one -> one.getFile().getVersion())
            .thenComparingLong(ScrubFinding::getOffsetBytes));
    List<ScrubFinding> merged = new ArrayList<>();
    for (ScrubFinding next : findings) {
      if (merged.isEmpty() || !joins(merged.getLast(), next)) {
        merged.add(next);
      } else {
        ScrubFinding last = merged.removeLast();
        long endBytes = Math.max(endOf(last), endOf(next));
        merged.add(last.toBuilder().setLengthBytes(endBytes - last.getOffsetBytes()).build());
      }
    }
    return merged;
  }

  private static boolean joins(ScrubFinding last, ScrubFinding next) {
    return last.getRepaired() == next.getRepaired()
        && last.getUnreadable() == next.getUnreadable()
        && last.getFile().getName().equals(next.getFile().getName())
        && last.getFile().getVersion() == next.getFile().getVersion()
        && (endOf(last) >= next.getOffsetBytes() || !last.getFile().getBlock());
  }

  private static long endOf(ScrubFinding finding) {
    return finding.getOffsetBytes() + finding.getLengthBytes();
  }
}
