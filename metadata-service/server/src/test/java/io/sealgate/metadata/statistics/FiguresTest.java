package io.sealgate.metadata.statistics;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.TextFormat;
import io.sealgate.contract.Workload;
import io.sealgate.metadata.testing.TestDisk;
import io.sealgate.metadata.testing.TestReporter;
import io.sealgate.metadata.testing.TestVolume;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FiguresTest {
  private static final String WORKLOAD =
      """
      reads { count: 30 bytes: 3000 nanos: 90000 sequential: 6 count_by_size: [0, 0, 30]
              count_by_latency: [0, 0, 30] blocks_by_block_size: [30, 20, 10] }
      writes { count: 10 bytes: 80 nanos: 160000 sequential: 10 count_by_size: [0, 0, 0, 0, 10]
               count_by_latency: [0, 0, 0, 5, 0, 5] blocks_by_block_size: [10, 5, 5] }
      written { assessed_bytes: 80 bytes_by_entropy: [0, 60, 20]
                random_bytes_by_block_size: [20, 0, 80] compressible_bytes_by_block_size: [40] }
      pages { from_memory: 5 from_index: 3 from_backend: 2 read_bytes: 500 written_bytes: 100 }
      reuse { used_bytes: 1000 reread_bytes: [0, 100] rewritten_bytes: [0, 0, 300]
              first_used_bytes: 600 first_reused_bytes: 150 }
      exposure { seconds: 10 held_byte_seconds: 10240 held_written_byte_seconds: 5120
                 max_held_bytes: 4096 max_held_written_bytes: 2048 served_bytes: 300 }
      """;

  private static final String FIGURES =
      """
      {"complete": true, "reads": 30, "writes": 10, "readBytes": 3000, "writtenBytes": 80,
       "readFraction": 0.75, "sequentialFraction": 0.4, "ioSeconds": 0.00025,
       "read": {"meanBytes": 100.0, "sequentialFraction": 0.2, "meanMicros": 3.0,
                "p50Micros": 3.0, "p90Micros": 3.8, "p99Micros": 3.98},
       "write": {"meanBytes": 8.0, "sequentialFraction": 1.0, "meanMicros": 16.0,
                 "p50Micros": 8.0, "p90Micros": 28.8, "p99Micros": 31.68},
       "randomWrittenFraction": 0.25, "compressibleFraction": 0.5,
       "integrityReadBytes": 500, "integrityWrittenBytes": 100, "integrityBandwidthPerBlock": 15.0,
       "merkleCacheHitRate": 0.8, "merkleMemoryHitRate": 0.5,
       "reusePotential": 0.25, "reusedFraction": 0.4, "keptReadFraction": 0.1,
       "vulnerabilityFactor": {"average": 0.125, "maximum": 0.5},
       "writtenVulnerabilityFactor": {"average": 0.0625, "maximum": 0.25},
       "sizeHistogram": [{"upToBytes": 4, "reads": 30, "writes": 0},
                         {"upToBytes": 8, "reads": 0, "writes": 0},
                         {"upToBytes": 16, "reads": 0, "writes": 10}],
       "entropyHistogram": [{"fromBitsPerByte": 0.125, "toBitsPerByte": 0.25, "writtenBytes": 60},
                            {"fromBitsPerByte": 0.25, "toBitsPerByte": 0.375, "writtenBytes": 20}],
       "reuseDistanceHistogram": [{"upToRequests": 2, "rereadBytes": 100, "rewrittenBytes": 0},
                                  {"upToRequests": 4, "rereadBytes": 0, "rewrittenBytes": 300}]}
      """;

  @Test
  void eachFigureFollowsFromTheSums() throws TextFormat.ParseException {
    TestDisk disk = SERVICE.newDisk();
    disk.attach();
    disk.apply(disk.next().setMappedBytes(8192));
    TestReporter.reportOnce(SERVICE, disk.id(), TextFormat.parse(WORKLOAD, Workload.class));

    assertThat(disk.stats().properties())
        .containsAll(JsonMapper.shared().readTree(FIGURES).properties());
  }

  @Test
  void theDescriptionHasEveryFieldOfTheReply() {
    JsonNode described =
        SERVICE.admin().get("/api/openapi.json").json().at("/components/schemas/VolumeStats");

    assertThat(described.path("properties").propertyNames())
        .containsAll(SERVICE.newDisk().stats().propertyNames());
  }

  @ParameterizedTest
  @CsvSource({
    "?seconds=0, period must be",
    "?seconds=9223372036854775807, period must be",
    "?seconds=soon, wrong type",
    "/series?seconds=-1, period must be",
    "/series?stepSeconds=0, step must be",
    "/series?stepSeconds=9223372036854775807, step must be",
    "/series?seconds=34560000&stepSeconds=86400000, step must be"
  })
  void aSenselessPeriodIsRefused(String query, String words) {
    TestVolume volume = SERVICE.newVolume();

    SERVICE.admin().get(volume.path() + "/stats" + query).assertProblem(400, words);
  }
}
