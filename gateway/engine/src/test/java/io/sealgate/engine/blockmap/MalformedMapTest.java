package io.sealgate.engine.blockmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.Samples;
import io.sealgate.engine.blob.Extent;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.PageSealer;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.tree.PageHash;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Pages that are each sound, and that do not fit together. */
class MalformedMapTest implements PageIndex {
  private final Map<PageHash, byte[]> indexed = new HashMap<>();
  private final PageSealer sealer =
      new PageSealer(new SealingPolicy(Samples.KEY, Scheme.MERKLE, BlockSize.KIB_4));

  @SuppressWarnings("NullAway") // Every page is in the index, so the backend is never asked.
  private final MapPages pages = new MapPages(null, this, version -> Samples.KEY, 1 << 20);

  private final TreeReader trees = new TreeReader(pages);

  @Test
  void aPageMustBeOfTheKindThatItsLevelCallsFor() {
    Leaf leaf = new Leaf(new StoredBlock[Levels.SLOTS], new BitSet(), null);
    Link top = Link.inherited(store(Levels.TOP, leaf));

    assertRefused(() -> trees.settle(top, new Window<>(0, 1)), "another kind");
    assertRefused(() -> trees.skipHoles(top, 0, 1), "another kind");
    assertRefused(() -> trees.nextStretch(top, 0), "another kind");
    assertRefused(() -> Replay.from(store(Levels.DELTA, leaf), pages), "another kind");
    assertRefused(() -> Replay.from(store(Levels.LEAF, leaf), pages), "no delta");
  }

  @Test
  void aTreeMayNotSkipALevel() {
    PageRef leaf = store(Levels.LEAF, new Leaf(new StoredBlock[Levels.SLOTS], new BitSet(), null));
    Link top = Link.inherited(store(Levels.TOP, Branch.inheriting(leaf)));

    assertRefused(() -> trees.settle(top, new Window<>(0, 1)), "skips a level");
    assertRefused(() -> trees.skipHoles(top, 0, 1), "skips a level");
    assertRefused(() -> trees.nextStretch(top, 0), "skips a level");
  }

  @Test
  void inheritanceMayGoOnlySoFar() {
    PageRef page = store(Levels.TOP, new Branch(new Link[Levels.SLOTS]));
    for (int i = 0; i < TreeReader.MOST_PAGES_ON_A_PATH; i++) {
      page = store(Levels.TOP, Branch.inheriting(page));
    }
    Link top = Link.inherited(page);

    assertRefused(() -> trees.settle(top, new Window<>(0, 1)), "deeper");
    assertRefused(() -> trees.skipHoles(top, 0, 1), "deeper");
  }

  @Test
  void aJournalMustBeAsLongAsItSaysAndNoLongerThanAnyIs() throws IOException {
    PageRef first = store(Levels.DELTA, new Delta(null, 1, null, new Changes<>()));

    assertThat(replay(2, first).depth()).isEqualTo(2);
    assertRefused(() -> replay(3, first), "shorter");
    assertRefused(() -> replay(Replay.MOST_DELTAS + 1, first), "longer");
  }

  @Override
  public Optional<byte[]> get(PageHash hash, int lengthBytes) {
    return Optional.ofNullable(indexed.get(hash));
  }

  @Override
  public void put(PageHash hash, byte[] sealedPage) {
    indexed.put(hash, sealedPage);
  }

  private Replay replay(int depth, PageRef previous) throws IOException {
    return Replay.from(
        store(Levels.DELTA, new Delta(null, depth, previous, new Changes<>())), pages);
  }

  private PageRef store(int level, MapPage page) {
    byte[] sealed = sealer.seal(page.encode());
    PageRef ref =
        PageRef.of(level, sealer.epoch(), new Extent(SamplePages.BLOB, 0, sealed.length), sealed);
    put(ref.hash(), sealed);
    return ref;
  }

  private static void assertRefused(ThrowingCallable read, String cause) {
    assertThatThrownBy(read).isInstanceOf(IntegrityException.class).hasMessageContaining(cause);
  }
}
