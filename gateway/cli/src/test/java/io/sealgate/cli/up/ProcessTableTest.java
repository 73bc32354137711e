package io.sealgate.cli.up;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessTableTest {
  @Test
  void killsOnlyWhatMatches(@TempDir Path folder) throws Exception {
    Process ours = new ProcessBuilder("sleep", "60").directory(folder.toFile()).start();
    Process stranger = new ProcessBuilder("sleep", "60").start();
    try {
      ProcessTable.kill(process -> process.program().equals("sleep") && process.worksIn(folder));
      assertThat(ProcessTable.isRunning(ours.pid())).isFalse();
      assertThat(ProcessTable.isRunning(stranger.pid())).isTrue();
    } finally {
      ours.destroyForcibly();
      stranger.destroyForcibly();
    }
  }

  @Test
  void aZombieIsNotRunning() throws Exception {
    // The shell becomes a program that never reaps the child.
    Process parent = new ProcessBuilder("sh", "-c", "sleep 60 & echo $!; exec sleep 60").start();
    try {
      long child = Long.parseLong(parent.inputReader().readLine());
      Deadline deadline = Deadline.after(Duration.ofSeconds(30));
      deadline.await(() -> new ProcessTable.Entry(parent.pid()).program().equals("sleep"));
      ProcessHandle.of(child).orElseThrow().destroyForcibly();

      assertThat(deadline.await(() -> !ProcessTable.isRunning(child))).isTrue();
      assertThat(Files.exists(Path.of("/proc/" + child))).isTrue();
    } finally {
      parent.destroyForcibly();
    }
  }
}
