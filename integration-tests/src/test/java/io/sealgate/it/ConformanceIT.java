package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** libiscsi's tests against a real volume. */
@ExtendWith(Deployments.class)
class ConformanceIT {
  private static final Path SCRIPT = Deployment.HOME.resolve("integration-tests/iscsi-conformance");
  private static final Pattern TOTAL = Pattern.compile("(?m)^(\\d+) passed, ");

  /** Contradicts SBC-4, 5.6.2.3; docs/iscsi.md says how. */
  private static final Pattern EXCUSED =
      Pattern.compile("FAILED SCSI\\.GetLBAStatus\\.UnmapSingle: .*lba offset in first descr.*");

  /** The suites that neither sleep nor write a thousand times. */
  private static final String QUICK_SUITES =
      "\\.(Inquiry|Mandatory|ModeSense6|Prin.*|Prout.*|ReadCapacity1.|ReportSupportedOpcodes"
          + "|iSCSIResiduals|iSCSITMF)\\.";

  @Test
  void theQuickSuitesPass(Deployment deployment) {
    assertPasses(Disk.create(deployment, "conformance-quick", 1 << 30), QUICK_SUITES, 53);
  }

  @Test
  @Tag("full")
  void onlyATestThatContradictsTheStandardFails(Deployment deployment) {
    assertPasses(Disk.create(deployment, "conformance", 1 << 30), ".", 183);
  }

  @Test
  @Tag("full")
  void twoLoginsSeeOneDisk(Deployment deployment) {
    String url = Disk.create(deployment, "conformance-paths", 1 << 30).url();

    Command run = Command.tool("iscsi-test-cu", "--dataloss", "--test=SCSI.MultipathIO", url, url);

    assertThat(run.out())
        .contains("found matching LU device identifier")
        .containsPattern("tests +4 +4 +4 +0")
        .doesNotContain("Multipath unavailable");
  }

  private static void assertPasses(Disk disk, String filter, int atLeast) {
    Command run = Command.run(System.getenv(), List.of(SCRIPT.toString(), disk.url(), filter));

    Matcher total = TOTAL.matcher(run.out());
    assertThat(total.find()).as("a total in%n%s%n%s", run.out(), run.err()).isTrue();
    assertThat(run.out().lines().filter(line -> line.startsWith("FAILED")))
        .allMatch(EXCUSED.asMatchPredicate());
    assertThat(Integer.parseInt(total.group(1)))
        .as("%s", run.out())
        .isGreaterThanOrEqualTo(atLeast);
    assertThat(disk.events()).isEmpty();
  }
}
