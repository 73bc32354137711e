package io.sealgate.lab.analysis;

import io.sealgate.advisor.Choice;
import io.sealgate.advisor.HeldImage;
import io.sealgate.advisor.HeldImage.Footprint;
import io.sealgate.advisor.Situation;
import io.sealgate.contract.Requests;
import io.sealgate.contract.Workload;
import io.sealgate.workload.contents.ContentSampler;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A disk image that is copied into a block volume, but for its zeros, and then read once.
 *
 * <p>A small image is read whole. Java cannot ask where a file's holes are, so a large one is first
 * probed for data, and then some of the stretches are read in which a probe found any. Each of
 * those counts for as many as it was unlikely to be found.
 */
final class ImageSurvey {
  static final int MOST_STRETCHES = 512;

  private static final Choice DEFAULTS = new Choice("merkle", 4 << 10);
  private static final int PROBES_PER_STRETCH = 64;
  private static final long MOST_VOLUME_BYTES = 1L << 50;

  private final Path image;
  private final int mostStretches;
  private final ContentSampler sampler = new ContentSampler();
  private final List<Footprint> footprints = new ArrayList<>();
  private double writes;
  private long examinedBytes;

  ImageSurvey(Path image, int mostStretches) {
    this.image = image;
    this.mostStretches = mostStretches;
    Choice.BLOCK_SIZES.forEach(size -> footprints.add(new Footprint(0, 0, 0)));
  }

  Survey take(long requestBytes) throws IOException {
    try (FileChannel file = FileChannel.open(image)) {
      long sizeBytes = file.size();
      if (sizeBytes == 0 || sizeBytes > MOST_VOLUME_BYTES) {
        throw new IOException(sizeBytes == 0 ? "it is empty" : "it is larger than 1 PiB");
      }
      long stretches = Math.ceilDiv(sizeBytes, Stretch.BYTES);
      if (stretches <= mostStretches) {
        readAll(file, stretches);
      } else {
        readSome(file, stretches);
      }
      if (examinedBytes == 0) {
        throw new IOException(
            stretches <= mostStretches
                ? "it holds nothing but zeros"
                : "probes all over it found nothing but zeros");
      }
    }
    long logicalBytes = Math.round(footprints.getFirst().blocks()) * Stretch.CELL_BYTES;
    long readBytes = Math.min(logicalBytes, requestBytes == 0 ? Stretch.CELL_BYTES : requestBytes);
    ExpectedRequests reads = new ExpectedRequests();
    reads.add(logicalBytes / readBytes, readBytes, false, false);
    Workload workload =
        Workload.newBuilder()
            .setWrites(copying(logicalBytes))
            .setReads(reads.build())
            .setWritten(sampler.drain())
            .build();
    return new Survey(
        new Findings("block", 1, logicalBytes, examinedBytes, 0, 0, 0),
        new Situation(DEFAULTS, new HeldImage(logicalBytes, List.copyOf(footprints)), workload));
  }

  private void readAll(FileChannel file, long stretches) throws IOException {
    Stretch stretch = new Stretch();
    for (long index = 0; index < stretches; index++) {
      stretch.read(file, index);
      add(stretch, 1);
    }
  }

  private void readSome(FileChannel file, long stretches) throws IOException {
    Strides probed = Strides.toCover(stretches, (long) PROBES_PER_STRETCH * mostStretches);
    SplittableRandom places = new SplittableRandom(0);
    Stretch stretch = new Stretch();
    LongStream.Builder hits = LongStream.builder();
    for (long stride = 0; stride * probed.slotsEach() < stretches; stride++) {
      if (stretch.probe(file, probed.pickOf(stride), places.nextInt(Stretch.CELLS))) {
        hits.add(probed.pickOf(stride));
      }
    }
    long[] found = hits.build().toArray();
    Strides read = Strides.toCover(found.length, mostStretches);
    for (int hit : IntStream.range(0, found.length).filter(read::picks).toArray()) {
      stretch.read(file, found[hit]);
      double chance = (double) Math.max(1, stretch.dataCells()) / Stretch.CELLS;
      add(stretch, probed.slotsEach() * read.slotsEach() / chance);
    }
  }

  private void add(Stretch stretch, double weight) {
    for (int i = 0; i < footprints.size(); i++) {
      Footprint sum = footprints.get(i);
      Footprint own = stretch.footprint(Choice.BLOCK_SIZES.get(i));
      footprints.set(
          i,
          new Footprint(
              sum.blocks() + weight * own.blocks(),
              sum.pages() + weight * own.pages(),
              sum.extents() + weight * own.extents()));
    }
    writes += weight * stretch.copyTo(sampler);
    examinedBytes += (long) stretch.dataCells() * Stretch.CELL_BYTES;
  }

  private Requests copying(long logicalBytes) {
    long count = Math.round(writes);
    return Requests.newBuilder()
        .setCount(count)
        .setSequential(count)
        .setBytes(logicalBytes)
        .addAllBlocksByBlockSize(
            footprints.stream().map(each -> Math.round(each.blocks())).toList())
        .build();
  }
}
