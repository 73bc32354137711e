package io.sealgate.cli.up;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.sealgate.cli.terminal.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Who PostgreSQL runs as. It refuses to run as root, so root has to look like someone else. This is
 * no isolation: the server can still reach root's files.
 *
 * @param launcher goes before each of PostgreSQL's commands
 * @param uid who must own the cluster's files
 */
record PostgresAccount(List<String> launcher, int uid) {
  private static final int ROOT = 0;
  private static final int NOBODY = 65534;

  static PostgresAccount choose() throws IOException, InterruptedException {
    int self = (Integer) Files.getAttribute(Path.of("/proc/self"), "unix:uid");
    if (self != ROOT) {
      return new PostgresAccount(List.of(), self);
    }
    List<String> namespace =
        Launcher.ifUsable("unshare", "--user", "--map-user=" + NOBODY, "--map-group=" + NOBODY);
    if (!namespace.isEmpty()) {
      return new PostgresAccount(namespace, ROOT);
    }
    // Containers often forbid user namespaces. The one capability lets nobody pass trusted/.
    List<String> nobody =
        Launcher.ifUsable(
            "setpriv",
            "--reuid=" + NOBODY,
            "--regid=" + NOBODY,
            "--clear-groups",
            "--securebits=+no_setuid_fixup",
            "--inh-caps=+dac_override",
            "--ambient-caps=+dac_override");
    if (!nobody.isEmpty()) {
      return new PostgresAccount(nobody, NOBODY);
    }
    throw new CommandFailure(
        "PostgreSQL refuses to run as root, and neither unshare nor setpriv works here, so run"
            + " Sealgate as another user.");
  }

  /** Moves a cluster between root's two disguises. An ordinary user's files stay theirs. */
  void adopt(Path cluster) throws IOException {
    int owner = (Integer) Files.getAttribute(cluster, "unix:uid");
    if (owner == uid) {
      return;
    }
    if (launcher.isEmpty() || (owner != ROOT && owner != NOBODY)) {
      throw new CommandFailure(
          "%s belongs to another user (uid %s); run Sealgate as that user."
              .formatted(cluster, owner));
    }
    // The top folder goes last, so that an interrupted change is taken up again.
    try (Stream<Path> tree = Files.walk(cluster.toRealPath())) {
      for (Path each : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.setAttribute(each, "unix:uid", uid, NOFOLLOW_LINKS);
      }
    }
  }
}
