package io.sealgate.advisor;

import io.sealgate.contract.Contents;
import io.sealgate.contract.Costs;
import io.sealgate.contract.Requests;
import io.sealgate.contract.SchemeCosts;
import io.sealgate.contract.StepCosts;
import io.sealgate.contract.Workload;
import java.util.Map;

/** Fixed costs, and workloads drawn up by hand. */
final class Examples {
  static final int KIB = 1 << 10;
  static final int MIB = 1 << 20;

  /** Nanoseconds a byte, on a processor with AES instructions. */
  static final Map<String, Double> USUAL_RATES =
      Map.of("merkle", 0.2, "merkle-xts", 1.2, "entropy", 1.4, "compress", 0.5);

  private Examples() {}

  static Costs costs(Map<String, Double> nanosPerByte) {
    Costs.Builder costs =
        Costs.newBuilder()
            .setPageNanos(4000)
            .setPageNanosPerByte(1)
            .setCopyNanosPerByte(0.05)
            .setEntryNanos(60)
            .setBlobBytes(64 * MIB);
    nanosPerByte.forEach((name, rate) -> {
      SchemeCosts.Builder scheme = costs.addSchemesBuilder().setScheme(name).setStartNanos(4000);
      for (int size : Choice.BLOCK_SIZES) {
        double nanos = 700 + rate * size;
        StepCosts step = StepCosts.newBuilder().setSealNanos(nanos).setOpenNanos(nanos).build();
        scheme.addByBlockSizeBuilder().setText(step).setNoise(step).setBarelyCompressible(step);
      }
    });
    return costs.build();
  }

  /** Aligned requests of a size that is a power of two. */
  static Requests requests(long count, int lengthBytes, boolean sequential) {
    Requests.Builder requests =
        Requests.newBuilder()
            .setCount(count)
            .setBytes(count * lengthBytes)
            .setSequential(sequential ? count : 0);
    for (long size = 1; size <= lengthBytes; size *= 2) {
      requests.addCountBySize(size == lengthBytes ? count : 0);
      requests.addBytesBySize(size == lengthBytes ? count * lengthBytes : 0);
    }
    for (int size : Choice.BLOCK_SIZES) {
      requests.addBlocksByBlockSize(count * Math.ceilDiv(lengthBytes, size));
      requests.addPartialBlocksByBlockSize(lengthBytes < size ? count : 0);
    }
    return requests.build();
  }

  static Contents contents(double randomShare, double compressibleShare) {
    Contents.Builder contents = Contents.newBuilder().setAssessedBytes(MIB);
    for (int i = 0; i < Choice.BLOCK_SIZES.size(); i++) {
      contents
          .addJudgedBytesByBlockSize(MIB)
          .addRandomBytesByBlockSize((long) (randomShare * MIB))
          .addCompressibleBytesByBlockSize((long) (compressibleShare * MIB));
    }
    return contents.build();
  }

  /** So many objects of 8 MiB, each written once. */
  static Situation bucket(Choice present, int count, Contents contents, Requests reads) {
    HeldObjects objects = new HeldObjects();
    objects.add(count * 8L * MIB, 1, count);
    return new Situation(
        present,
        objects,
        Workload.newBuilder()
            .setWrites(requests(count, 8 * MIB, true))
            .setReads(reads)
            .setWritten(contents)
            .build());
  }
}
