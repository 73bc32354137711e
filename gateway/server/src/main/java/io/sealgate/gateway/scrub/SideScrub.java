package io.sealgate.gateway.scrub;

import io.sealgate.contract.FindFileResponse;
import io.sealgate.contract.ScrubFinding;
import io.sealgate.contract.StoredFile;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.mirror.Repairs;
import io.sealgate.engine.mirror.Side;
import io.sealgate.engine.mirror.SideAudit;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.metadata.RemoteJudge;
import io.sealgate.gateway.store.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;

/** Verifies and mends one backend's copies, for one step of a scrub. */
final class SideScrub {
  /** A volume that is being written may move a range this often between two looks at it. */
  private static final int LOOKS = 4;

  private record Mended(ScrubFinding finding, Set<Repairs.Claim> claims) {}

  private final MetadataClient client;
  private final Volume volume;
  private final SideAudit audit;
  private final Opener opener;
  private final Sweep sweep;
  private final List<ScrubFinding> damaged = new ArrayList<>();
  private final List<Mended> mended = new ArrayList<>();

  SideScrub(MetadataClient client, Storage storage, Volume volume, Side side, Sweep sweep) {
    this.client = client;
    this.volume = volume;
    this.sweep = sweep;
    this.audit = new SideAudit(storage.backends(), side);
    this.opener = new Opener(storage, volume, audit, PageIndex.NONE);
  }

  Sweep.Progress verify(StoredFile file, long fromBytes, long toBytes, LongPredicate mayGoOn)
      throws IOException {
    if (file.getDeleteMarker()) {
      return new Sweep.Progress(0, 0, 0);
    }
    List<Loss> losses = new ArrayList<>();
    Sweep.Progress progress =
        sweep.over(open(file), fromBytes, toBytes, mayGoOn, collector(file, losses));
    noteMended(file, fromBytes, progress.throughBytes() - fromBytes);
    confirm(file, losses);
    return progress;
  }

  /**
   * A root that has been replaced may rightly have lost its blobs. So a loss counts only if a root
   * fetched after it fails for the same cause, which names the blob: that blob was live all along.
   */
  private void confirm(StoredFile file, List<Loss> first) throws IOException {
    List<Loss> doubted = first;
    for (int look = 0; !doubted.isEmpty(); look++) {
      if (look == LOOKS) {
        throw new UnavailableException("a range keeps failing verification in new ways");
      }
      FindFileResponse now =
          Salvage.find(client, volume.getName(), file.getName(), file.getVersion());
      if (now.getVolume().getId() != volume.getId() || !now.hasFile()) {
        return;
      }
      Set<String> causes = doubted.stream().map(Loss::cause).collect(Collectors.toSet());
      List<Loss> again = lookAgain(now.getFile(), doubted);
      again.stream()
          .filter(loss -> loss.unreadable() || causes.contains(loss.cause()))
          .forEach(loss -> damaged.add(loss.toFinding().setFile(now.getFile()).build()));
      doubted =
          again.stream()
              .filter(loss -> !loss.unreadable() && !causes.contains(loss.cause()))
              .toList();
    }
  }

  private List<Loss> lookAgain(StoredFile file, List<Loss> losses) throws IOException {
    Contents contents = open(file);
    List<Loss> again = new ArrayList<>();
    for (Loss loss : losses) {
      long endBytes = Math.min(loss.endBytes(), file.getSizeBytes());
      sweep.over(contents, loss.offsetBytes(), endBytes, cost -> true, collector(file, again));
    }
    return again;
  }

  private Contents open(StoredFile file) throws IOException {
    audit.answerTo(new RemoteJudge(client, volume.getId(), file.getName(), file.getRoot()));
    return opener.open(file);
  }

  private Sweep.Visitor collector(StoredFile file, List<Loss> losses) {
    return new Sweep.Visitor() {
      @Override
      public void verified(long offsetBytes, byte[] bytes, int length) {
        noteMended(file, offsetBytes, length);
      }

      @Override
      public void lost(Loss loss) {
        losses.add(loss);
      }
    };
  }

  private void noteMended(StoredFile file, long offsetBytes, long lengthBytes) {
    Set<Repairs.Claim> claims = audit.takeMended();
    if (!claims.isEmpty()) {
      mended.add(
          new Mended(
              ScrubFinding.newBuilder()
                  .setFile(file)
                  .setRepaired(true)
                  .setOffsetBytes(offsetBytes)
                  .setLengthBytes(lengthBytes)
                  .build(),
              claims));
    }
  }

  List<ScrubFinding> damaged() {
    return damaged;
  }

  /** Writes the repairs, and returns them. */
  List<ScrubFinding> mend() throws UnavailableException {
    Set<Repairs.Claim> refused = audit.mend();
    return mended.stream()
        .filter(each -> !refused.containsAll(each.claims()))
        .map(Mended::finding)
        .toList();
  }
}
