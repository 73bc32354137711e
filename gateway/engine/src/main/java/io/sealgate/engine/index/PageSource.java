package io.sealgate.engine.index;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.seal.PageSealer;
import io.sealgate.engine.tree.Page;
import io.sealgate.engine.tree.PageHash;
import io.sealgate.engine.tree.Subtree;
import java.io.IOException;
import java.util.Optional;

/**
 * Hands out pages that matched the hash in their parent, and no others. Thread-safe.
 *
 * <p>Copies are filed under their hash, so they are never stale and need no invalidation. Each
 * method returns empty if the backend's bytes do not match.
 */
public final class PageSource {
  /** A decoded page takes up to about three times its stored size. */
  private static final int MEMORY_PER_STORED_BYTE = 3;

  private static final int MEMORY_PER_ENTRY = 300;

  /** The hash does not cover the epoch, which a forged root could give to someone else's page. */
  private record Name(Epoch epoch, PageHash hash) {
    static Name of(Subtree subtree) {
      return new Name(subtree.epoch(), subtree.hash());
    }
  }

  private record Cached(Page page, int memoryBytes) {}

  private final SealedPages sealedPages;
  private final Keyring keyring;
  private final PageMeter meter;
  private final Cache<Name, Cached> cache;

  public PageSource(BlobAccess backend, PageIndex index, Keyring keyring, long cacheBytes) {
    this.sealedPages = new SealedPages(backend, index, PageMeter.NONE);
    this.meter = PageMeter.NONE;
    this.keyring = keyring;
    this.cache =
        Caffeine.newBuilder()
            .maximumWeight(cacheBytes)
            .<Name, Cached>weigher((name, cached) -> cached.memoryBytes())
            .executor(Runnable::run)
            .build();
  }

  private PageSource(PageSource shared, SealedPages sealedPages, PageMeter meter) {
    this.sealedPages = sealedPages;
    this.keyring = shared.keyring;
    this.meter = meter;
    this.cache = shared.cache;
  }

  /** A view of the same cache. */
  public PageSource meteredBy(PageMeter other) {
    return new PageSource(this, sealedPages.meteredBy(other), other);
  }

  /** A view of the same cache. */
  public PageSource through(BlobAccess other) {
    return new PageSource(this, sealedPages.through(other), meter);
  }

  /**
   * Takes the nearest good copy: from memory, the index or the backend. A bad copy in the index is
   * replaced.
   *
   * @throws BlobMissingException if it comes to the backend, which lacks the page
   */
  public Optional<Page> nearest(Subtree subtree) throws IOException {
    Cached cached = cache.getIfPresent(Name.of(subtree));
    if (cached != null) {
      meter.count(PageMeter.Traffic.FROM_MEMORY, subtree.page().lengthBytes());
      return Optional.of(cached.page());
    }
    Optional<byte[]> sealed = sealedPages.nearest(subtree.hash(), subtree.page(), subtree::matches);
    return sealed.isPresent() ? Optional.of(remember(subtree, sealed.get())) : Optional.empty();
  }

  /**
   * Takes the backend's copy, whatever others there are.
   *
   * @throws BlobMissingException if the backend lacks the page
   */
  public Optional<Page> fromBackend(Subtree subtree) throws IOException {
    byte[] sealed = sealedPages.fromBackend(subtree.page(), subtree::matches).orElse(null);
    if (sealed == null) {
      return Optional.empty();
    }
    Cached cached = cache.getIfPresent(Name.of(subtree));
    if (cached != null) {
      return Optional.of(cached.page());
    }
    if (sealedPages.fromIndex(subtree.hash(), subtree.page(), subtree::matches).isEmpty()) {
      sealedPages.keepLocally(subtree.hash(), sealed);
    }
    return Optional.of(remember(subtree, sealed));
  }

  /** Takes bytes that the caller read along with their blocks, and puts no copy in the index. */
  public Optional<Page> fromBytes(Subtree subtree, byte[] sealed) throws IOException {
    meter.count(PageMeter.Traffic.FROM_BACKEND, sealed.length);
    Optional<byte[]> good = sealedPages.verified(sealed, subtree.page(), subtree::matches);
    if (good.isEmpty()) {
      return Optional.empty();
    }
    Cached cached = cache.getIfPresent(Name.of(subtree));
    return Optional.of(cached != null ? cached.page() : remember(subtree, good.get()));
  }

  private Page remember(Subtree subtree, byte[] verified) throws IOException {
    Page page = open(subtree, verified);
    int memoryBytes = MEMORY_PER_ENTRY + MEMORY_PER_STORED_BYTE * verified.length;
    cache.put(Name.of(subtree), new Cached(page, memoryBytes));
    return page;
  }

  private Page open(Subtree subtree, byte[] verified) throws IOException {
    byte[] plain =
        PageSealer.open(keyring.key(subtree.epoch().keyVersion()), subtree.epoch(), verified);
    return Page.decode(plain, subtree.epoch());
  }
}
