package io.sealgate.benchmarks.speed;

import io.sealgate.benchmarks.CpuTime;
import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Nonce;
import io.sealgate.engine.seal.PageSealer;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.SeededContent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How fast one core seals and opens text under each scheme, with no I/O. */
final class SchemeSpeeds {
  private static final int TEXT_BYTES = 4 << 20;

  private final BlockSealer sealer;
  private final int blockBytes;
  private final byte[] text;
  private final byte[] sealed = new byte[TEXT_BYTES + BlockSealer.SPARE_BYTES];
  private final byte[] opened = new byte[TEXT_BYTES];
  private final List<byte @Nullable []> leaves = new ArrayList<>();
  private long firstBlock;

  private SchemeSpeeds(SealingPolicy policy, byte[] text) {
    this.sealer = BlockSealer.of(policy.key(), new PageSealer(policy).epoch());
    this.blockBytes = policy.blockSize().bytes();
    this.text = text;
  }

  static Table measure(Scale scale) throws IOException {
    byte[] text = new byte[TEXT_BYTES];
    SeededContent.text(1).fill(0, text, 0, TEXT_BYTES);
    long passes = Math.max(1, scale.fileBytes() / 8 / TEXT_BYTES);
    Table table =
        new Table("MB/s of text", "Seal 4 KiB", "Open 4 KiB", "Seal 64 KiB", "Open 64 KiB");
    try (LocalEngine engine = LocalEngine.inMemory()) {
      for (Scheme scheme : Scheme.values()) {
        List<String> row = new ArrayList<>(List.of("`" + scheme.label() + "`"));
        for (BlockSize size : List.of(BlockSize.KIB_4, BlockSize.KIB_64)) {
          SchemeSpeeds speeds = new SchemeSpeeds(engine.policy(scheme, size), text);
          Duel turns =
              Duel.of(
                  scale.rounds(),
                  () -> repeat(passes, speeds::seal),
                  () -> repeat(passes, speeds::open));
          row.add(Duel.megabytesASecond(passes * TEXT_BYTES, turns.ours()));
          row.add(Duel.megabytesASecond(passes * TEXT_BYTES, turns.theirs()));
        }
        table.row(row);
      }
    }
    return table;
  }

  private static double repeat(long passes, CpuTime.Work pass) throws IOException {
    return Duel.secondsOf(() -> {
      for (long done = 0; done < passes; done++) {
        pass.run();
      }
    });
  }

  private void seal() {
    firstBlock += leaves.size();
    leaves.clear();
    for (int at = 0; at < TEXT_BYTES; at += blockBytes) {
      leaves.add(
          sealer.seal(Nonce.first(firstBlock + leaves.size()), text, at, blockBytes, sealed, at));
    }
  }

  private void open() throws IOException {
    for (int block = 0; block < leaves.size(); block++) {
      int at = block * blockBytes;
      if (!sealer.open(
          Nonce.first(firstBlock + block), leaves.get(block), sealed, at, blockBytes, opened, at)) {
        throw new IOException("a block does not open");
      }
    }
  }
}
