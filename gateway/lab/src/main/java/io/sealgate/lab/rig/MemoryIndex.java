package io.sealgate.lab.rig;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.tree.PageHash;
import java.util.Optional;

/** Takes the place of RocksDB, within a bound. */
final class MemoryIndex implements PageIndex {
  private static final long MAX_BYTES = 64L << 20;
  private static final int BYTES_PER_ENTRY = 150;

  private final Cache<PageHash, byte[]> pages =
      Caffeine.newBuilder()
          .maximumWeight(MAX_BYTES)
          .<PageHash, byte[]>weigher((hash, page) -> BYTES_PER_ENTRY + page.length)
          .executor(Runnable::run)
          .build();

  @Override
  public Optional<byte[]> get(PageHash hash, int lengthBytes) {
    return Optional.ofNullable(pages.getIfPresent(hash)).filter(page -> page.length == lengthBytes);
  }

  @Override
  public void put(PageHash hash, byte[] sealedPage) {
    pages.put(hash, sealedPage.clone());
  }
}
