package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Guest;
import io.sealgate.it.harness.Service;
import io.sealgate.it.harness.Wait;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A real Linux kernel and open-iscsi keep ext4 on a volume, with mutual CHAP and both digests. */
@Tag("full")
@ExtendWith(Deployments.class)
class LinuxGuestIT {
  private static final long MIB = 1 << 20;
  private static final int KILLS = 3;
  private static final int FILES_BETWEEN_KILLS = 12;

  private final Deployment deployment;
  private Guest guest;

  LinuxGuestIT(Deployment deployment) {
    this.deployment = deployment;
  }

  @BeforeEach
  void boot(@TempDir Path folder) {
    guest = Guest.boot(folder, deployment.port("iscsi"));
    guest.install("write-files");
  }

  @AfterEach
  void pullThePlug() {
    if (guest != null) {
      guest.close();
    }
  }

  @Test
  void formatsWritesTrimsAndGrows() {
    Disk disk = createAndMount("guest-plain", "128MiB");
    guest.run("write-files kept 20; write-files dropped 20");
    trimAway(disk, "dropped");
    remountAndCheck("kept");

    // All but a mebibyte of the old space is taken, so that further files need the new.
    guest.run("fallocate -l $(($(stat -f -c %a /mnt) * 4096 - 1048576)) /mnt/filler");
    deployment.sealgate("volume", "set", disk.name(), "--size", "512MiB").succeeded();
    // The target announces the change at the next command, and Linux leaves the rescan to its user.
    Wait.until(
        "the guest is told of the new size",
        () -> guest.run("touch /mnt/kept; sync; dmesg").contains("Capacity data has changed"));
    guest.run("iscsiadm -m session --rescan");
    assertThat(Long.parseLong(guest.run("blockdev --getsize64 /dev/sda"))).isEqualTo(512 * MIB);
    guest.run("resize2fs /dev/sda; write-files grown 20");
    remountAndCheck("kept", "grown");

    // An idle guest pings after a second, and drops the connection if five more bring no answer.
    guest.run("sleep 8");
    assertThat(guest.run("dmesg")).doesNotContain("ping timeout", "detected conn error");
    assertUnharmedAndLogOut(disk);
  }

  @Test
  void writesOutliveAKilledGateway() {
    Disk disk = createAndMount("guest-killed", "2GiB");
    guest.run("write-files dropped 20");
    guest.run("(set +e; write-files during 2000; echo exit $?) >/tmp/writer 2>&1 &");

    for (int kill = 0; kill < KILLS; kill++) {
      awaitMoreFiles();
      long pid = deployment.pid(Service.GATEWAY);
      long before = reconnections();
      killGatewayAmongWrites();
      Wait.untilAsserted(
          () -> assertThat(reconnections()).as("%s", guest.console()).isGreaterThan(before));
      assertThat(deployment.pid(Service.GATEWAY)).isNotEqualTo(pid);
    }
    awaitMoreFiles();
    assertThat(
            guest.run(
                "touch /tmp/stop; until grep -q ^exit /tmp/writer; do sleep 0.1; done; cat /tmp/writer"))
        .isEqualTo("exit 0");

    trimAway(disk, "dropped");
    remountAndCheck("during");
    assertUnharmedAndLogOut(disk);
  }

  /** Pastes the lines that {@code volume create} prints, with more settings before the last. */
  private Disk createAndMount(String name, String size) {
    List<String> printed =
        deployment
            .sealgate("volume", "create", name, "--kind", "block", "--size", size)
            .succeeded()
            .out()
            .replace("127.0.0.1:" + deployment.port("iscsi"), Guest.PORTAL)
            .lines()
            .map(String::strip)
            .filter(line -> line.startsWith("iscsiadm "))
            .toList();
    assertThat(printed).last().asString().endsWith("--login");
    printed.subList(0, printed.size() - 1).forEach(guest::run);

    Disk disk = new Disk(deployment, name);
    JsonNode chap = disk.show().get("chap");
    set("node.conn[0].iscsi.HeaderDigest", "CRC32C");
    set("node.conn[0].iscsi.DataDigest", "CRC32C");
    set("node.conn[0].timeo.noop_out_interval", "1");
    set("node.session.auth.username_in", chap.get("targetUser").asString());
    // That the guest refuses this shows that it does check the target's proof.
    set("node.session.auth.password_in", "not-the-targets-secret");
    assertThat(guest.tryRun(printed.getLast()).status()).isNotZero();
    assertThat(guest.console()).contains("incorrect CHAP response from target");
    // The kernel may log the end of that connection as an error, which is not the next one's.
    guest.run("dmesg -c");
    set("node.session.auth.password_in", chap.get("targetSecret").asString());
    guest.run(printed.getLast());

    guest.run("until [ -b /dev/sda ]; do sleep 0.1; done");
    guest.run("mkfs.ext4 -q -b 4096 -m 0 /dev/sda; mount /dev/sda /mnt");
    return disk;
  }

  private void set(String setting, String value) {
    guest.run("iscsiadm -m node -o update -n '%s' --value='%s'".formatted(setting, value));
  }

  /** Freezing it first lets the guest show that the kill leaves writes without an answer. */
  private void killGatewayAmongWrites() {
    deployment.signal(Service.GATEWAY, "STOP");
    try {
      // Answers that were already on their way have arrived within the second.
      guest.run(
          "sleep 1; until awk '{ exit $2 == 0 }' /sys/block/sda/inflight; do sleep 0.1; done");
      assertThat(guest.run("cat /tmp/writer")).as("the writer's last words").isEmpty();
    } finally {
      deployment.signal(Service.GATEWAY, "KILL");
    }
  }

  private long reconnections() {
    return guest
        .console()
        .lines()
        .filter(line -> line.contains("operational after recovery"))
        .count();
  }

  private void awaitMoreFiles() {
    guest.run(
        "files() { wc -l </tmp/during.sums; }; until [ -e /tmp/during.sums ]; do sleep 0.1; done;"
            + " goal=$(($(files) + %d));".formatted(FILES_BETWEEN_KILLS)
            + " until [ $(files) -ge $goal ] || [ -s /tmp/writer ]; do sleep 0.1; done");
    assertThat(guest.run("cat /tmp/writer")).as("the writer's last words").isEmpty();
  }

  private void trimAway(Disk disk, String folder) {
    long freedBytes = Long.parseLong(guest.run("du -sk /mnt/" + folder + " | cut -f1")) * 1024;
    long before = mappedBytes(disk);
    guest.run("rm -r /mnt/" + folder + "; sync; fstrim /mnt");
    // Meanwhile ext4 writes its journal, so the volume need not shrink by quite all of it.
    assertThat(mappedBytes(disk)).isLessThan(before - freedBytes + 2 * MIB);
    Wait.untilAsserted(
        () -> assertThat(disk.stats().get("logicalBytes").asLong()).isEqualTo(mappedBytes(disk)));
  }

  /** By GET LBA STATUS, which unlike the statistics is never behind. */
  private static long mappedBytes(Disk disk) {
    return Command.tool("qemu-img", "map", "-f", "raw", "--output=json", disk.url())
        .json()
        .valueStream()
        .filter(extent -> extent.get("data").asBoolean())
        .mapToLong(extent -> extent.get("length").asLong())
        .sum();
  }

  private void remountAndCheck(String... folders) {
    assertThat(guest.run("cat /sys/fs/ext4/sda/errors_count")).isEqualTo("0");
    guest.run("umount /mnt; echo 3 >/proc/sys/vm/drop_caches");
    // With -n, e2fsck exits with 0 after some faults, such as wrong counts, that it offers to fix.
    assertThat(guest.run("e2fsck -fn /dev/sda")).doesNotContain("Fix?");
    guest.run("mount /dev/sda /mnt");
    for (String folder : folders) {
      assertThat(guest.run("md5sum -c /tmp/" + folder + ".sums").lines())
          .allMatch(line -> line.endsWith(": OK"))
          .hasSize(Integer.parseInt(guest.run("ls /mnt/" + folder + " | wc -l")));
    }
  }

  private void assertUnharmedAndLogOut(Disk disk) {
    assertThat(guest.run("iscsiadm -m session -P 2"))
        .contains("HeaderDigest: CRC32C", "DataDigest: CRC32C");
    guest.run("umount /mnt");
    assertThat(guest.run("dmesg"))
        .doesNotContainPattern("I/O error|critical \\w+ error|EXT4-fs (error|warning)|digest");
    guest.run("iscsiadm -m node --logout");
    assertThat(disk.events()).isEmpty();
  }
}
