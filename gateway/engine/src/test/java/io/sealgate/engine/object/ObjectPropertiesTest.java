package io.sealgate.engine.object;

import static io.sealgate.engine.Samples.mixed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.tree.Root;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Every scheme and block size against a plain byte array. */
class ObjectPropertiesTest {
  /** Lengths on and around every boundary: blocks, pieces, sharing, blobs and leaf pages. */
  @Provide
  Arbitrary<List<Integer>> partLengths() {
    Arbitrary<Integer> boundary =
        Combinators.combine(
                Arbitraries.of(0, 4096, 16_384, 65_536, 131_072, 262_144, 1 << 20),
                Arbitraries.integers().between(-1, 1))
            .as((base, step) -> Math.max(0, base + step));
    return Arbitraries.oneOf(boundary, Arbitraries.integers().between(0, 700_000))
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Property(tries = 150, seed = "1")
  void anyRangeReadsLikeTheArray(
      @ForAll Scheme scheme,
      @ForAll BlockSize size,
      @ForAll("partLengths") List<Integer> lengths,
      @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    try (Rig rig = new Rig(scheme, size, random.nextBoolean() ? 200_000 : 8 << 20)) {
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      List<Root> parts = new ArrayList<>();
      for (int length : lengths) {
        byte[] content = mixed(length, random.nextLong());
        all.writeBytes(content);
        parts.add(writeInPieces(rig, content, random));
      }
      byte[] model = all.toByteArray();
      Root root = Root.decode(rig.writer.join(rig.policy, parts).root().encode());

      assertThat(root.encode().length).isEqualTo(model.length == 0 ? 2 : 112);
      for (int round = 0; round < 12; round++) {
        int from = random.nextInt(model.length + 1);
        int until = from + random.nextInt(Math.min(model.length - from, 1 << (2 * round)) + 1);
        assertThat(rig.read(root, from, until - from))
            .isEqualTo(Arrays.copyOfRange(model, from, until));
        if (random.nextInt(4) == 0) {
          rig.restart();
          rig.indexed.keySet().removeIf(hash -> (hash.first() & 1) == 0);
        }
      }
      assertThat(rig.read(root)).isEqualTo(model);
    }
  }

  @Property(tries = 150, seed = "2")
  void afterAnyFlippedBitTheWholeReadFailsAndNoRangeIsWrong(
      @ForAll Scheme scheme,
      @ForAll BlockSize size,
      @ForAll("partLengths") List<Integer> lengths,
      @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    try (Rig rig = new Rig(scheme, size, 200_000)) {
      byte[][] parts = lengths.stream().map(n -> mixed(n + 1, seed + n)).toArray(byte[][]::new);
      byte[] model = Rig.concat(parts);
      Root root = rig.store(parts);
      assertThat(rig.read(root)).isEqualTo(model);

      List<byte[]> blobs = List.copyOf(rig.backend.blobs.values());
      byte[] blob = blobs.get(random.nextInt(blobs.size()));
      int reach = random.nextBoolean() ? blob.length : Math.min(blob.length, 300);
      blob[blob.length - 1 - random.nextInt(reach)] ^= (byte) (1 << random.nextInt(8));

      ByteArrayOutputStream sink = new ByteArrayOutputStream();
      assertThatThrownBy(() -> rig.read(root, 0, model.length, sink))
          .isInstanceOf(IntegrityException.class);
      assertThat(sink.toByteArray()).isEqualTo(Arrays.copyOf(model, sink.size()));

      int from = random.nextInt(model.length);
      int length = random.nextInt(model.length - from + 1);
      sink.reset();
      try {
        rig.read(root, from, length, sink);
        assertThat(sink.size()).isEqualTo(length);
      } catch (IntegrityException e) {
        assertThat(sink.size()).isLessThan(length);
      }
      assertThat(sink.toByteArray()).isEqualTo(Arrays.copyOfRange(model, from, from + sink.size()));
    }
  }

  private static Root writeInPieces(Rig rig, byte[] content, Random random) throws IOException {
    try (PartWriter part = rig.writer.newPart(rig.policy)) {
      int at = 0;
      while (at < content.length) {
        int piece = Math.min(content.length - at, random.nextInt(1 << random.nextInt(19)) + 1);
        part.write(content, at, piece);
        at += piece;
      }
      return part.finish().root();
    }
  }
}
