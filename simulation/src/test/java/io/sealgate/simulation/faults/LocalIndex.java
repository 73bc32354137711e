package io.sealgate.simulation.faults;

import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.tree.PageHash;
import io.sealgate.simulation.machine.Dice;
import io.sealgate.simulation.model.Chronicle;
import io.sealgate.simulation.model.Effect;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Stands for a gateway's RocksDB. It outlasts a crash, and no damage to it may show. */
public final class LocalIndex implements PageIndex {
  private final Map<PageHash, byte[]> pages = new LinkedHashMap<>();
  private final Set<PageHash> spoilt = new HashSet<>();
  private final Chronicle chronicle;

  public LocalIndex(Chronicle chronicle) {
    this.chronicle = chronicle;
  }

  @Override
  public Optional<byte[]> get(PageHash hash, int lengthBytes) {
    if (spoilt.contains(hash)) {
      chronicle.count(Effect.INDEX_TAMPERED_WITH);
    }
    return Optional.ofNullable(pages.get(hash))
        .filter(page -> page.length == lengthBytes)
        .map(byte[]::clone);
  }

  @Override
  public void put(PageHash hash, byte[] sealedPage) {
    spoilt.remove(hash);
    pages.put(hash, sealedPage.clone());
  }

  public void tamper(Dice dice) {
    pages.forEach((hash, page) -> {
      if (dice.percent(50) && spoilt.add(hash)) {
        page[dice.below(page.length)] ^= 1;
      }
    });
  }
}
