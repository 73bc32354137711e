package io.sealgate.direct;

import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.tree.PageHash;
import java.util.Optional;

/** A direct client keeps no copy of index pages. */
final class NoIndex implements PageIndex {
  @Override
  public Optional<byte[]> get(PageHash hash, int lengthBytes) {
    return Optional.empty();
  }

  @Override
  public void put(PageHash hash, byte[] sealedPage) {}
}
