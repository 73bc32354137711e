package io.sealgate.engine.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.DeploymentMarker;
import io.sealgate.engine.blob.Extent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A mirror over backends in memory, with the trusted side's rules in their simplest form. */
final class MirrorRig implements Roster, CopyJudge {
  static final int BLOCK = 16;

  private record Key(int side, BlobId blob) {}

  final List<FlakyBackend> backends = new ArrayList<>();
  final List<String> accusations = new ArrayList<>();
  final Mirror mirror = new Mirror(this);
  final Repairs repairs = new Repairs(mirror, 1 << 20);
  int minCopies = 1;
  boolean recordsFail;
  private final List<Side> sides = new ArrayList<>();
  private final Map<Key, OwedCopy> owed = new LinkedHashMap<>();

  MirrorRig(int count) {
    for (int i = 0; i < count; i++) {
      join();
    }
  }

  void join() {
    DeploymentMarker marker = new DeploymentMarker("test", sides.size() + 1);
    backends.add(new FlakyBackend(marker.text()));
    sides.add(new Side(backends.getLast(), marker, 0));
  }

  static BlobId id(long sequence) {
    return new BlobId(1, 1, sequence);
  }

  void put(BlobId id, byte[] content) throws UnavailableException {
    try (BlobWriter writer = mirror.create(id)) {
      writer.write(content, 0, content.length);
      writer.finish();
    }
  }

  /** Reads as the engine does, with a comparison in the place of its ciphers. False if damaged. */
  static boolean verifies(BlobAccess view, BlobId id, byte[] expected) throws UnavailableException {
    try (BlobReader reader = view.open(id, 0, expected.length)) {
      for (int at = 0; at < expected.length; at += BLOCK) {
        byte[] right = Arrays.copyOfRange(expected, at, at + BLOCK);
        byte[] block = new byte[BLOCK];
        reader.readFully(block, 0, BLOCK);
        if (!Arrays.equals(block, right)
            && view.goodCopy(new Extent(id, at, BLOCK), copy -> Arrays.equals(copy, right))
                .isEmpty()) {
          return false;
        }
      }
      return true;
    } catch (BlobMissingException e) {
      return false;
    }
  }

  boolean read(BlobId id, byte[] expected) throws UnavailableException {
    return verifies(mirror.watchedBy(copy -> repairs.submit(copy, this)), id, expected);
  }

  /** Returns the sides that were mended. */
  List<Integer> scrub(BlobId id, byte[] expected) throws UnavailableException {
    List<Integer> mended = new ArrayList<>();
    for (Side side : sides) {
      SideAudit audit = new SideAudit(mirror, side);
      audit.answerTo(this);
      assertThat(verifies(audit, id, expected)).isTrue();
      audit.mend();
      if (!audit.takeMended().isEmpty()) {
        mended.add(side.id());
      }
    }
    return mended;
  }

  void probe() {
    for (Side side : sides) {
      try {
        side.checkMarker();
      } catch (UnavailableException e) {
        assertThat(side.isDown()).isTrue();
      }
    }
  }

  /** Returns how many copies are still owed. */
  int catchUp() {
    probe();
    for (Key key : List.copyOf(owed.keySet())) {
      try {
        task(key).pay(lastKnown());
        owed.remove(key);
      } catch (UnavailableException e) {
        assertThat(e).hasMessageMatching(".+");
      }
    }
    return owed.size();
  }

  private OwedCopy task(Key key) {
    OwedCopy row = owed.get(key);
    List<Integer> wholeOn =
        sides.stream()
            .map(Side::id)
            .filter(id -> !owed.containsKey(new Key(id, key.blob())))
            .toList();
    return new OwedCopy(
        key.side(), key.blob(), 0, row.neededBytes(), row.keptBytes(), wholeOn, row.condemned());
  }

  private void owe(int side, BlobId blob, long neededBytes, long keptBytes, boolean condemned) {
    owed.merge(
        new Key(side, blob),
        new OwedCopy(side, blob, 0, neededBytes, keptBytes, List.of(), condemned),
        (old, next) ->
            new OwedCopy(
                side,
                blob,
                0,
                Math.max(old.neededBytes(), neededBytes),
                Math.min(old.keptBytes(), keptBytes),
                List.of(),
                condemned));
  }

  @Override
  public Sides lastKnown() {
    return new Sides(List.copyOf(sides), minCopies);
  }

  @Override
  public Sides current() {
    return lastKnown();
  }

  @Override
  public void refresh() {}

  @Override
  public void record(Roster.Shortfall shortfall) throws UnavailableException {
    if (recordsFail) {
      throw new UnavailableException("the service is away");
    }
    for (Side side : sides) {
      if (!shortfall.heldBy().contains(side.id())) {
        long keptBytes = shortfall.keptBytes().getOrDefault(side.id(), Long.MAX_VALUE);
        owe(side.id(), shortfall.blob(), shortfall.lengthBytes(), keptBytes, false);
      }
    }
  }

  @Override
  public void recordUndeleted(List<BlobId> blobs, List<Integer> undeleted) {
    blobs.forEach(blob -> undeleted.forEach(side -> owe(side, blob, 0, 0, true)));
  }

  @Override
  public CopyJudge.Standing standingOf(int side, BlobId blob) {
    Key key = new Key(side, blob);
    return owed.containsKey(key) ? new CopyJudge.Owed(task(key)) : new CopyJudge.Due();
  }

  @Override
  public Optional<OwedCopy> accuse(BadCopy copy) {
    accusations.add(copy.side().id() + " " + copy.fault());
    if (copy.fault() != BadCopy.Fault.MISSING) {
      return Optional.empty();
    }
    owe(copy.side().id(), copy.blob(), copy.endBytes(), Long.MAX_VALUE, false);
    return Optional.of(task(new Key(copy.side().id(), copy.blob())));
  }

  @Override
  public void paid(OwedCopy copy) {
    owed.remove(new Key(copy.side(), copy.blob()));
  }
}
