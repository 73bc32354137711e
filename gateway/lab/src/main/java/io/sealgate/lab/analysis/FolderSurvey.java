package io.sealgate.lab.analysis;

import io.sealgate.advisor.Choice;
import io.sealgate.advisor.HeldObjects;
import io.sealgate.advisor.Situation;
import io.sealgate.contract.Workload;
import io.sealgate.workload.contents.ContentSampler;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.function.ObjLongConsumer;

/**
 * A folder whose files are each uploaded once, and read once. One walk takes their sizes, and a
 * second reads samples that are spread evenly over their bytes.
 */
final class FolderSurvey {
  static final long SAMPLE_BYTES = 256L << 20;

  private static final Choice DEFAULTS = new Choice("merkle", 64 << 10);
  private static final int SLOT_BYTES = 256 << 10;
  private static final int SMALLEST_BLOCK_BYTES = Choice.BLOCK_SIZES.getFirst();
  private static final long MOST_ENTRIES = 5_000_000;

  // S3's limits.
  private static final long MOST_PART_BYTES = 5L << 30;
  private static final long MOST_OBJECT_BYTES = 5L << 40;

  /** Visits the regular files that can be read, and counts the rest. */
  private static final class Walk extends SimpleFileVisitor<Path> {
    final ObjLongConsumer<Path> visitor;
    long entries;
    long files;
    long links;
    long specialFiles;
    long unreadable;

    Walk(ObjLongConsumer<Path> visitor) {
      this.visitor = visitor;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes found)
        throws IOException {
      return countEntry();
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes found) throws IOException {
      if (found.isSymbolicLink()) {
        links++;
      } else if (!found.isRegularFile()) {
        specialFiles++;
      } else if (!Files.isReadable(file)) {
        unreadable++;
      } else if (found.size() > MOST_OBJECT_BYTES) {
        throw new IOException(file + " is larger than the 5 TiB that an object may have");
      } else {
        files++;
        visitor.accept(file, found.size());
      }
      return countEntry();
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
      unreadable++;
      return countEntry();
    }

    private FileVisitResult countEntry() throws IOException {
      if (++entries > MOST_ENTRIES) {
        throw new IOException("it holds over 5 million files and folders; analyze a part of it");
      }
      return FileVisitResult.CONTINUE;
    }
  }

  private final Path folder;
  private final long sampleBytes;
  private final HeldObjects objects = new HeldObjects();
  private final ExpectedRequests writes = new ExpectedRequests();
  private final ExpectedRequests reads = new ExpectedRequests();
  private final ContentSampler sampler = ContentSampler.exhaustive();
  private final byte[] slot = new byte[SLOT_BYTES];
  private long positionBytes;
  private long examinedBytes;
  private long failedReads;

  FolderSurvey(Path folder, long sampleBytes) {
    this.folder = folder;
    this.sampleBytes = sampleBytes;
  }

  Survey take(long requestBytes) throws IOException {
    Walk walk = new Walk((file, sizeBytes) -> count(sizeBytes, requestBytes));
    Files.walkFileTree(folder, walk);
    if (objects.logicalBytes() == 0) {
      throw new IOException(
          walk.unreadable > 0
              ? "it holds no data that can be read"
              : "it holds no data" + (walk.links > 0 ? ", and links are not followed" : ""));
    }
    Strides strides = Strides.toCover(objects.logicalBytes(), sampleBytes);
    Files.walkFileTree(folder, new Walk((file, sizeBytes) -> sample(file, sizeBytes, strides)));
    Workload workload =
        Workload.newBuilder()
            .setWrites(writes.build())
            .setReads(reads.build())
            .setWritten(sampler.drain())
            .build();
    return new Survey(
        new Findings(
            "object",
            walk.files,
            objects.logicalBytes(),
            examinedBytes,
            walk.links,
            walk.specialFiles,
            walk.unreadable + failedReads),
        new Situation(DEFAULTS, objects, workload));
  }

  private void count(long sizeBytes, long requestBytes) {
    objects.add(sizeBytes, (int) Math.ceilDiv(sizeBytes, MOST_PART_BYTES), 1);
    writes.add(1, sizeBytes, true, true);
    if (requestBytes == 0 || requestBytes >= sizeBytes) {
      reads.add(1, sizeBytes, true, true);
    } else {
      reads.add(sizeBytes / requestBytes, requestBytes, false, false);
    }
  }

  /** Takes the pieces that start in a picked slot, with all files laid end to end. */
  private void sample(Path file, long sizeBytes, Strides strides) {
    long startBytes = positionBytes;
    positionBytes += sizeBytes;
    long strideBytes = strides.slotsEach() * SLOT_BYTES;
    for (long stride = startBytes / strideBytes; stride * strideBytes < positionBytes; stride++) {
      long pickedBytes = strides.pickOf(stride) * SLOT_BYTES - startBytes;
      long offsetBytes = Math.ceilDiv(pickedBytes, SLOT_BYTES) * SLOT_BYTES;
      if (offsetBytes >= 0 && offsetBytes < sizeBytes && !read(file, offsetBytes, sizeBytes)) {
        failedReads++;
        return;
      }
    }
  }

  private boolean read(Path file, long offsetBytes, long sizeBytes) {
    int length = (int) Math.min(SLOT_BYTES, sizeBytes - offsetBytes);
    // What is in a short block makes no difference.
    if (length >= SMALLEST_BLOCK_BYTES) {
      try (FileChannel channel = FileChannel.open(file)) {
        sampler.sample(offsetBytes, slot, 0, FileRanges.read(channel, offsetBytes, slot, length));
      } catch (IOException unreadable) {
        return false;
      }
    }
    examinedBytes += length;
    return true;
  }
}
