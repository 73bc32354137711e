package io.sealgate.engine.plaintext;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.seal.BlockSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two volumes that compete for a little memory, against a plain list of what should be kept. */
class PlaintextModelTest {
  private static final int PAGE = 4096;
  private static final int LIMIT_PAGES = 40;
  private static final int[] LENGTHS = {PAGE, PAGE, 4 * PAGE, 16 * PAGE, 1, 5000};

  private record Block(
      Volume volume, long file, long offset, int length, int version, boolean written, long use) {
    boolean overlaps(Volume other, long otherFile, long from, long to) {
      return volume.equals(other) && file == otherFile && offset < to && from < offset + length;
    }
  }

  private final class Volume {
    final VolumePlaintext real = memory.open();
    boolean sealed = true;
    boolean keepsAll;
    long threshold;
    long requests;
  }

  private final PlaintextMemory memory = new PlaintextMemory(LIMIT_PAGES * PAGE);

  /** The least recently used first. */
  private final List<Block> kept = new ArrayList<>();

  private final List<Block> everOffered = new ArrayList<>();
  private boolean expected;
  private int hits;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void keepsJustWhatTheModelKeepsAndWipesAllElse(long seed) {
    Random random = new Random(seed);
    List<Volume> volumes = List.of(new Volume(), new Volume());
    for (int step = 0; step < 3000; step++) {
      Volume volume = volumes.get(random.nextInt(2));
      int choice = random.nextInt(100);
      expected = random.nextInt(4) > 0;
      if (choice < 2) {
        changePolicy(volume, random);
      } else if (choice < 8) {
        forget(volume, random);
      } else if (choice < 50 || everOffered.isEmpty()) {
        offer(volume, random);
      } else {
        int back = random.nextInt(Math.min(everOffered.size(), 12));
        copy(everOffered.get(everOffered.size() - 1 - back));
      }
      volumes.forEach(each -> assertThat(each.real.held()).isEqualTo(held(each)));
      if (step % 20 == 0) {
        assertThat(Blocks.unwipedBytes(memory))
            .isEqualTo(kept.stream().mapToLong(Block::length).sum());
      }
    }
    assertThat(hits).isGreaterThan(100);
    volumes.forEach(volume -> volume.real.close());
    assertThat(Blocks.unwipedBytes(memory)).isZero();
  }

  private void changePolicy(Volume volume, Random random) {
    int choice = random.nextInt(5);
    volume.real.follow(KeepPolicy.ALWAYS_SEAL, BlockSize.KIB_4);
    volume.sealed = choice == 0;
    volume.keepsAll = choice == 1 || choice == 2;
    volume.threshold = volume.keepsAll ? Long.MAX_VALUE : random.nextInt(12);
    if (volume.keepsAll) {
      volume.real.follow(KeepPolicy.KEEP, BlockSize.KIB_4);
    } else if (!volume.sealed) {
      volume.real.follow(access -> offsetBytes -> expected, volume.threshold);
    }
    kept.removeIf(block -> block.volume().equals(volume));
  }

  private void forget(Volume volume, Random random) {
    long file = random.nextInt(2);
    long from = random.nextInt(64 * PAGE);
    long to = random.nextBoolean() ? Long.MAX_VALUE : from + 1 + random.nextInt(8 * PAGE);
    volume.real.forget(file, from, to);
    kept.removeIf(block -> block.overlaps(volume, file, from, to));
  }

  private void offer(Volume volume, Random random) {
    Block block =
        new Block(
            volume,
            random.nextInt(2),
            (long) PAGE * random.nextInt(64),
            LENGTHS[random.nextInt(LENGTHS.length)],
            everOffered.size(),
            random.nextBoolean(),
            volume.requests + 1);
    everOffered.add(block);
    Blocks.offer(begin(block, block.written()), block.offset(), block.version(), block.length());
    long end = block.offset() + block.length();
    kept.removeIf(other -> other.overlaps(volume, block.file(), block.offset(), end));
    if (keeps(volume)) {
      kept.add(block);
      while (kept.stream().mapToInt(each -> Math.ceilDiv(each.length(), PAGE)).sum()
          > LIMIT_PAGES) {
        kept.removeFirst();
      }
    }
  }

  private void copy(Block block) {
    boolean served =
        Blocks.copy(begin(block, false), block.offset(), block.version(), block.length());
    assertThat(served).isEqualTo(kept.removeIf(other -> other.version() == block.version()));
    hits += served ? 1 : 0;
    Volume volume = block.volume();
    if (served && keeps(volume)) {
      kept.add(
          new Block(
              volume,
              block.file(),
              block.offset(),
              block.length(),
              block.version(),
              block.written(),
              volume.requests));
    }
  }

  private KeptBlocks.Use begin(Block block, boolean write) {
    Volume volume = block.volume();
    volume.requests++;
    kept.removeIf(other ->
        other.volume().equals(volume) && volume.requests - other.use() - 1 > volume.threshold);
    return volume.real.begin(new Access(write, block.file(), block.offset(), block.length(), 0));
  }

  private boolean keeps(Volume volume) {
    return !volume.sealed && (volume.keepsAll || expected);
  }

  private HeldPlaintext held(Volume volume) {
    List<Block> own = kept.stream().filter(block -> block.volume().equals(volume)).toList();
    return new HeldPlaintext(
        own.stream().mapToLong(Block::length).sum(),
        own.stream().filter(Block::written).mapToLong(Block::length).sum());
  }
}
