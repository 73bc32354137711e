package io.sealgate.metadata.events;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.TestWriter.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Status;
import io.sealgate.contract.LeaseState;
import io.sealgate.contract.ReportVolumeDamageRequest;
import io.sealgate.metadata.testing.TestDisk;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DamagedRangesTest {
  private final TestDisk disk = SERVICE.newDisk();

  @Test
  void touchingRangesOfOneCauseMergeAndOthersStayApart() {
    disk.attach();
    report("tag", 4096, 4096);
    report("tag", 4096, 4096);
    report("tag", 0, 4096);
    report("tag", 8192, 4096);
    report("tag", 65536, 4096);
    report("page\0", 0, 512);

    assertThat(events().values())
        .allMatch(event -> event.get("file").asString().equals(disk.name()))
        .extracting(DamagedRangesTest::summary)
        .containsExactly("1x page  0+512", "1x tag 65536+4096", "4x tag 0+12288");
  }

  @Test
  void scatteredDamageFillsOneEventPastTheLimit() {
    disk.attach();
    for (int i = 0; i < 105; i++) {
      report("tag", i * 10L, 1);
    }
    assertThat(events().size()).isEqualTo(101);
    assertThat(summary(events().get(0))).startsWith("5x More ranges").endsWith(" 1000+41");
    report("tag", 0, 1);
    assertThat(summary(events().get(0))).isEqualTo("2x tag 0+1");
  }

  @Test
  void nothingIsRecordedWithoutTheLeaseOrASoundRange() {
    disk.snapshot("empty").assertDone();
    disk.attach();
    assertFails(Status.Code.INVALID_ARGUMENT, () -> report("tag", 1, Long.MAX_VALUE));
    disk.setUse(false);
    disk.restore("empty").assertDone();

    assertThat(report("tag", 0, 1).getHeld()).isFalse();
    assertThat(events().values()).isEmpty();
  }

  private LeaseState report(String cause, long offsetBytes, long lengthBytes) {
    return SERVICE
        .blocks()
        .reportVolumeDamage(
            ReportVolumeDamageRequest.newBuilder()
                .setLease(disk.lease())
                .setCause(cause)
                .setOffsetBytes(offsetBytes)
                .setLengthBytes(lengthBytes)
                .build());
  }

  private JsonNode events() {
    return SERVICE.admin().get("/api/v1/events?volume=" + disk.name()).json();
  }

  private static String summary(JsonNode event) {
    return "%sx %s %s+%s"
        .formatted(
            event.get("count"),
            event.get("cause").asString(),
            event.get("offsetBytes"),
            event.get("lengthBytes"));
  }
}
