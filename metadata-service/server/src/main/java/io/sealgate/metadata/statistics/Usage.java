package io.sealgate.metadata.statistics;

import static io.sealgate.metadata.statistics.Figures.atBlockSize;
import static io.sealgate.metadata.statistics.Figures.quantile;
import static io.sealgate.metadata.statistics.Figures.ratio;
import static io.sealgate.metadata.statistics.Figures.share;
import static io.sealgate.metadata.statistics.Figures.sum;

import io.sealgate.contract.Contents;
import io.sealgate.contract.Exposure;
import io.sealgate.contract.PageTraffic;
import io.sealgate.contract.Requests;
import io.sealgate.contract.Reuse;
import io.sealgate.contract.Workload;
import io.swagger.v3.oas.annotations.media.Schema;

/** How a volume was used in some period, as single numbers. docs/statistics.md defines each. */
record Usage(
    double readFraction,
    long reads,
    long writes,
    long readBytes,
    long writtenBytes,
    double sequentialFraction,
    @Schema(description = "The requests' latencies, added up.") double ioSeconds,
    RequestFigures read,
    RequestFigures write,
    double randomWrittenFraction,
    double compressibleFraction,
    long integrityReadBytes,
    long integrityWrittenBytes,
    @Schema(description = "Integrity bytes moved for each block that a request touched.")
        double integrityBandwidthPerBlock,
    @Schema(description = "Index pages found in memory or RocksDB.") double merkleCacheHitRate,
    @Schema(description = "Index pages found in memory.") double merkleMemoryHitRate,
    @Schema(description = "The share of the data used that was used again.") double reusePotential,
    @Schema(description = "The share of all uses that were reuses.") double reusedFraction,
    @Schema(description = "Bytes read that came from kept plaintext.") double keptReadFraction,
    Vulnerability vulnerabilityFactor,
    Vulnerability writtenVulnerabilityFactor) {

  /** At a larger size, a file of less than one block would be neither random nor compressible. */
  private static final int JUDGED_BYTES = 4096;

  record RequestFigures(
      double meanBytes,
      double sequentialFraction,
      double meanMicros,
      double p50Micros,
      double p90Micros,
      double p99Micros) {
    static RequestFigures of(Requests requests) {
      return new RequestFigures(
          ratio(requests.getBytes(), requests.getCount()),
          share(requests.getSequential(), requests.getCount()),
          ratio(requests.getNanos(), requests.getCount()) / 1e3,
          quantile(requests.getCountByLatencyList(), 0.5),
          quantile(requests.getCountByLatencyList(), 0.9),
          quantile(requests.getCountByLatencyList(), 0.99));
    }
  }

  @Schema(description = "The share of the volume that a gateway held in plaintext.")
  record Vulnerability(double average, double maximum) {
    static Vulnerability of(double byteSeconds, double seconds, long maxBytes, long volumeBytes) {
      return new Vulnerability(
          share(seconds == 0 ? 0 : Math.round(byteSeconds / seconds), volumeBytes),
          share(maxBytes, volumeBytes));
    }
  }

  static Usage of(Workload workload, int blockBytes, long logicalBytes) {
    Requests reads = workload.getReads();
    Requests writes = workload.getWrites();
    Contents written = workload.getWritten();
    PageTraffic pages = workload.getPages();
    Reuse reuse = workload.getReuse();
    Exposure held = workload.getExposure();
    long requests = reads.getCount() + writes.getCount();
    long blocks =
        atBlockSize(reads.getBlocksByBlockSizeList(), blockBytes)
            + atBlockSize(writes.getBlocksByBlockSizeList(), blockBytes);
    long cachedPages = pages.getFromMemory() + pages.getFromIndex();
    long soughtPages = cachedPages + pages.getFromBackend();
    // The volume may have shrunk since, but it was no smaller than what was held of it.
    long volumeBytes = Math.max(logicalBytes, held.getMaxHeldBytes());
    return new Usage(
        share(reads.getCount(), requests),
        reads.getCount(),
        writes.getCount(),
        reads.getBytes(),
        writes.getBytes(),
        share(reads.getSequential() + writes.getSequential(), requests),
        (reads.getNanos() + writes.getNanos()) / 1e9,
        RequestFigures.of(reads),
        RequestFigures.of(writes),
        share(
            atBlockSize(written.getRandomBytesByBlockSizeList(), JUDGED_BYTES),
            written.getAssessedBytes()),
        share(
            atBlockSize(written.getCompressibleBytesByBlockSizeList(), JUDGED_BYTES),
            written.getAssessedBytes()),
        pages.getReadBytes(),
        pages.getWrittenBytes(),
        ratio(pages.getReadBytes() + pages.getWrittenBytes(), blocks),
        share(cachedPages, soughtPages),
        share(pages.getFromMemory(), soughtPages),
        share(reuse.getFirstReusedBytes(), reuse.getFirstUsedBytes()),
        share(
            sum(reuse.getRereadBytesList()) + sum(reuse.getRewrittenBytesList()),
            reuse.getUsedBytes()),
        share(held.getServedBytes(), reads.getBytes()),
        Vulnerability.of(
            held.getHeldByteSeconds(), held.getSeconds(), held.getMaxHeldBytes(), volumeBytes),
        Vulnerability.of(
            held.getHeldWrittenByteSeconds(),
            held.getSeconds(),
            held.getMaxHeldWrittenBytes(),
            volumeBytes));
  }
}
