package io.sealgate.benchmarks.integrity;

import io.sealgate.engine.seal.BlockSize;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Real files of one kind, held in memory so that no disk is timed.
 *
 * @param sources the top folders that they came from
 */
record Sample(List<byte[]> files, SortedSet<String> sources) {
  /** Keeps a folder of the user's within the heap. */
  private static final int MAX_BYTES = 128 << 20;

  private static final int QUICK_BYTES = 256 << 10;

  static Map<FileKind, Sample> load(Path folder, boolean quick) throws IOException {
    return load(folder, quick ? QUICK_BYTES : MAX_BYTES);
  }

  /** Takes files in a seeded order, and cuts off the one that passes a kind's limit. */
  static Map<FileKind, Sample> load(Path folder, int maxBytesEach) throws IOException {
    Map<FileKind, List<Path>> found = find(folder);
    Map<FileKind, Sample> samples = new EnumMap<>(FileKind.class);
    for (FileKind kind : FileKind.values()) {
      Sample sample = read(folder, found.getOrDefault(kind, List.of()), maxBytesEach);
      if (sample.files.stream().noneMatch(file -> file.length >= BlockSize.MAX_BYTES)) {
        throw new IOException(
            folder + " has no file of 64 KiB or more of the kind " + kind.label());
      }
      samples.put(kind, sample);
    }
    return samples;
  }

  private static Map<FileKind, List<Path>> find(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new IOException("there is no folder of sample files at " + folder);
    }
    Path real = folder.toRealPath();
    List<Path> paths;
    try (Stream<Path> all = Files.walk(real)) {
      paths =
          all.filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))
              .sorted()
              .collect(Collectors.toCollection(ArrayList::new));
    }
    Collections.shuffle(paths, new Random(1));
    Map<FileKind, List<Path>> found = new EnumMap<>(FileKind.class);
    for (Path path : paths) {
      FileKind.of(path)
          .ifPresent(kind ->
              found.computeIfAbsent(kind, k -> new ArrayList<>()).add(real.relativize(path)));
    }
    return found;
  }

  private static Sample read(Path folder, List<Path> names, int maxBytes) throws IOException {
    List<Path> order = new ArrayList<>(names);
    // Even the smallest sample needs one whole block of every size.
    for (int i = 0; i < order.size(); i++) {
      if (Files.size(folder.resolve(order.get(i))) >= BlockSize.MAX_BYTES) {
        Collections.swap(order, 0, i);
        break;
      }
    }
    Sample sample = new Sample(new ArrayList<>(), new TreeSet<>());
    int leftBytes = maxBytes;
    for (Path name : order) {
      if (leftBytes == 0) {
        break;
      }
      try (InputStream file = Files.newInputStream(folder.resolve(name))) {
        sample.files.add(file.readNBytes(leftBytes));
      }
      leftBytes -= sample.files.getLast().length;
      sample.sources.add(name.getName(0).toString());
    }
    return sample;
  }

  long bytes() {
    return files.stream().mapToLong(file -> file.length).sum();
  }

  /** The share of blocks that end a file early. Each needs a leaf, under every scheme. */
  double shortShare(BlockSize size) {
    long blocks = files.stream().mapToLong(file -> Math.ceilDiv(file.length, size.bytes())).sum();
    return (double) files.stream().filter(file -> file.length % size.bytes() != 0).count() / blocks;
  }

  /** Copies of all blocks but the short last ones. */
  Stream<byte[]> wholeBlocks(BlockSize size) {
    int length = size.bytes();
    return files.stream()
        .flatMap(file ->
            IntStream.range(0, file.length / length)
                .mapToObj(i -> Arrays.copyOfRange(file, i * length, (i + 1) * length)));
  }
}
