package io.sealgate.engine.blockmap;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.UnreadableException;
import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.index.SealedPages;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.seal.PageSealer;
import io.sealgate.engine.seal.VolumeKey;
import io.sealgate.engine.tree.PageHash;
import java.io.IOException;
import java.util.Optional;

/** Hands out volumes' pages that matched the hash in their parent, and no others. Thread-safe. */
public final class MapPages {
  private final SealedPages sealed;
  private final Keyring keyring;
  private final PageMeter meter;
  private final Cache<PageHash, MapPage> cache;

  public MapPages(BlobAccess backend, PageIndex index, Keyring keyring, long cacheBytes) {
    this.sealed = new SealedPages(backend, index, PageMeter.NONE);
    this.meter = PageMeter.NONE;
    this.keyring = keyring;
    this.cache =
        Caffeine.newBuilder()
            .maximumWeight(cacheBytes)
            .<PageHash, MapPage>weigher((hash, page) -> page.memoryBytes())
            .executor(Runnable::run)
            .build();
  }

  private MapPages(MapPages shared, SealedPages sealed, PageMeter meter) {
    this.sealed = sealed;
    this.keyring = shared.keyring;
    this.meter = meter;
    this.cache = shared.cache;
  }

  /** A view of the same cache. */
  public MapPages meteredBy(PageMeter other) {
    return new MapPages(this, sealed.meteredBy(other), other);
  }

  /** A view of the same cache. */
  public MapPages through(BlobAccess other) {
    return new MapPages(this, sealed.through(other), meter);
  }

  /** Keeps local copies of a page that has just been written. */
  public void remember(PageRef ref, MapPage page, byte[] sealedPage) {
    meter.count(PageMeter.Traffic.WRITTEN, sealedPage.length);
    sealed.keepLocally(ref.hash(), sealedPage);
    cacheUnlessDelta(ref, page);
  }

  /** Makes room: the cache would favour a replaced page, for having been popular. */
  public void forget(PageRef ref) {
    cache.invalidate(ref.hash());
  }

  /**
   * Takes the nearest good copy, which is of the kind that the reference's level calls for.
   *
   * @param block any block under the page, which tells what range a failure concerns
   */
  public MapPage load(PageRef ref, long block) throws IOException {
    MapPage cached = cache.getIfPresent(ref.hash());
    if (cached != null) {
      meter.count(PageMeter.Traffic.FROM_MEMORY, ref.extent().lengthBytes());
      return ofItsLevel(cached, ref, block);
    }
    byte[] verified = fetch(ref, block);
    VolumeKey key = keyring.key(ref.epoch().keyVersion());
    MapPage page = MapPage.decode(PageSealer.open(key, ref.epoch(), verified));
    cacheUnlessDelta(ref, page);
    return ofItsLevel(page, ref, block);
  }

  private static MapPage ofItsLevel(MapPage page, PageRef ref, long block)
      throws IntegrityException {
    boolean fits =
        switch (ref.level()) {
          case Levels.LEAF -> page instanceof Leaf;
          case Levels.DELTA -> page instanceof Delta;
          default -> page instanceof Branch;
        };
    if (!fits) {
      throw ref.failure("a page is of another kind than its parent says", block);
    }
    return page;
  }

  private byte[] fetch(PageRef ref, long block) throws IOException {
    try {
      Optional<byte[]> verified = sealed.nearest(ref.hash(), ref.extent(), ref::matches);
      if (verified.isEmpty()) {
        String cause = "a page in blob " + ref.extent().blob() + " has been changed";
        throw ref.failure(cause, block);
      }
      return verified.get();
    } catch (BlobMissingException e) {
      throw ref.failure(e.getMessage() + ", and held a page", block);
    } catch (UnavailableException e) {
      throw new UnreadableException(e, ref.offsetBytes(block), ref.spanBytes(block));
    }
  }

  private void cacheUnlessDelta(PageRef ref, MapPage page) {
    if (!(page instanceof Delta)) {
      cache.put(ref.hash(), page);
    }
  }
}
