package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Closer;
import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A gateway with a heap of 256 MiB, and more stalled clients than it could give usual buffers. */
@ExtendWith(Deployments.class)
@Tag("full")
class LimitsIT {
  private static final int MIB = 1 << 20;
  private static final byte[] CONTENT = Content.RANDOM.bytes(8 * MIB, 1);

  @Test
  void stalledClientsAreServedAndStarveNobody(@TempDir Path folder) throws IOException {
    List<RawRequest> readers = new ArrayList<>();
    try (Deployment gate = new Deployment(folder).flags("--memory", "384MiB").start();
        Bucket bucket = gate.endpoint().bucket("crowded").create();
        Closer stalled = Closer.create()) {
      long gateway = gate.pid(Service.GATEWAY);
      bucket.put("large", CONTENT);
      for (int i = 0; i < 1000; i++) {
        readers.add(request(gate, "GET", "large", 0));
        stalled.register(readers.getLast()::close);
      }
      for (RawRequest reader : readers) {
        assertThat(reader.statusLine()).isEqualTo("HTTP/1.1 200 OK");
      }
      // More than there is room for, so some of these must make way.
      for (int i = 0; i < 200; i++) {
        stalled.register(request(gate, "PUT", "stalled", CONTENT.length)::close);
      }

      bucket.put("fast", CONTENT);

      bucket.assertHolds("fast", CONTENT);
      assertThat(bucket.keys()).containsExactly("fast", "large");
      assertThat(gate.pid(Service.GATEWAY)).isEqualTo(gateway);
      assertThat(gate.log(Service.GATEWAY))
          .contains("384 MiB, for 1280 S3")
          .doesNotContain("OutOf");
    }
  }

  private static RawRequest request(Deployment gate, String method, String key, long lengthBytes)
      throws IOException {
    return new RawRequest(gate.endpoint(), "127.0.0.1", method, "/crowded/" + key, lengthBytes);
  }
}
