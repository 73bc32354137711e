package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Deployment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The commands of docs/runbook.md, by heading. */
final class Runbook {
  static final String TEXT = Command.text(Deployment.HOME.resolve("docs/runbook.md"));

  private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");

  private final Map<String, List<String>> unused = new LinkedHashMap<>();

  Runbook() {
    for (String section : TEXT.split("(?m)^#+ ", -1)) {
      List<String> lines =
          BLOCK.matcher(section).results().flatMap(block -> block.group(1).lines()).toList();
      if (!lines.isEmpty()) {
        unused.put(section.lines().findFirst().orElseThrow(), lines);
      }
    }
  }

  List<String> take(String heading) {
    assertThat(unused).containsKey(heading);
    return unused.remove(heading);
  }

  Set<String> headingsNotTaken() {
    return unused.keySet();
  }
}
