package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Host;
import io.sealgate.it.harness.SecondGateway;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Records real clients' requests, and replays them. */
@ExtendWith(Deployments.class)
class TracesIT {
  @TempDir Path folder;

  @Test
  @Tag("full")
  void aBucketIsRecordedOverAllGateways(Deployment deployment) throws IOException {
    String name = deployment.admin().createVolume("traced-bucket", "merkle");
    byte[] content = new byte[10_000];
    try (SecondGateway second = new SecondGateway(deployment, folder);
        Bucket here = deployment.endpoint().bucket(name);
        Bucket there = second.endpoint().bucket(name)) {
      here.put("before", content);
      deployment.json("trace", "start", name, "--for", "1h");
      here.put("secret-name", content);
      there.assertHoldsRange("secret-name", content, 100, 300);
      there.get("before");
      here.delete("secret-name");
      deployment.json("trace", "stop", name, "--out", trace());
    }

    assertThat(rows())
        .containsExactly("write,1,0,10000", "read,1,100,200", "read,2,0,10000", "delete,1,0,0");
    JsonNode replayed =
        deployment.json("trace", "replay", trace(), "--plaintext", "keep", "--no-warm-up");
    assertThat(replayed.get("requests").asInt()).isEqualTo(4);
    assertThat(replayed.at("/results/0/hits").asInt()).isEqualTo(1);
  }

  @Test
  void aDiskInUseIsRecordedUpToTheLimit(Deployment deployment) throws IOException {
    Disk disk = Disk.create(deployment, "traced-disk", 1 << 20);
    try (Host host = Host.logIn(disk)) {
      host.write(0, new byte[4096]).good();
      CompletableFuture<JsonNode> recorded =
          CompletableFuture.supplyAsync(() ->
              deployment.json("trace", "record", disk.name(), "--out", trace(), "--limit", "4"));
      Wait.until("the gateway records", () -> gatewayRecords(deployment, disk));
      host.write(8192, new byte[512]).good();
      host.flush().good();
      host.read(4096, 8192).good();
      unmap(host, 0, 4096);

      assertThat(recorded.join().get("droppedRows").asInt()).isZero();
    }
    assertThat(rows())
        .containsExactly("write,1,8192,512", "flush,1,0,0", "read,1,4096,8192", "trim,1,0,4096");
  }

  private static boolean gatewayRecords(Deployment deployment, Disk disk) throws SQLException {
    String sql = "SELECT FROM trace_recorders JOIN volumes USING (trace_id) WHERE name = ?";
    try (Connection database = deployment.database();
        PreparedStatement recorders = database.prepareStatement(sql)) {
      recorders.setString(1, disk.name());
      return recorders.executeQuery().next();
    }
  }

  private static void unmap(Host host, long offsetBytes, int length) throws IOException {
    ByteBuffer ranges = ByteBuffer.allocate(24).putShort((short) 22).putShort((short) 16);
    ranges.putLong(8, offsetBytes / Host.SECTOR).putInt(16, length / Host.SECTOR);
    host.command(new byte[] {0x42, 0, 0, 0, 0, 0, 0, 0, 24, 0}, ranges.array(), 0).good();
  }

  private String trace() {
    return folder.resolve("trace.csv").toString();
  }

  /** Without the header and the times. */
  private List<String> rows() throws IOException {
    return Files.readAllLines(Path.of(trace())).stream()
        .skip(1)
        .map(row -> row.split(",", 2)[1])
        .toList();
  }
}
