package io.sealgate.cli.up;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class LogFileTest {
  private LogFile log;

  @BeforeEach
  void openLog(@TempDir Path data) throws IOException {
    log = new LogFile(DataFolder.create(data), "gateway");
  }

  @Test
  void anExitIsExplainedByItsOwnLastWordsOnly() throws Exception {
    assertThat(explain("echo 'error: wrong key.' >&2; echo closing; exit 1"))
        .isEqualTo("wrong key.");
    assertThat(explain("exit 3")).isEqualTo("it ended with status 3; see " + log.path() + ".");
    assertThat(explain("echo '[7] FATAL:  no room'; exit 1")).contains("status 1 (no room)");
    assertThat(explain("echo 'FATAL:  unrelated'; kill -9 $$"))
        .isEqualTo("it was ended by signal 9.");
  }

  @Test
  void aLargeLogIsSetAsideWhileItsWriterRuns() throws Exception {
    long large = LogFile.LIMIT_BYTES + 1;
    Process writer = start("head -c " + large + " /dev/zero; read -r _; echo later");
    while (log.path().toFile().length() < large) {
      Thread.sleep(Deadline.POLL_INTERVAL);
    }
    log.rotateIfLarge();
    writer.getOutputStream().close();
    writer.waitFor();

    assertThat(log.path()).hasContent("later");
    assertThat(log.path().resolveSibling("gateway.log.1")).hasSize(large);
  }

  private String explain(String script) throws Exception {
    return log.explainExit("it", start(script).waitFor());
  }

  private Process start(String script) throws IOException {
    return log.start(new ProcessBuilder("sh", "-c", script));
  }
}
