package io.sealgate.metadata.keyproviders;

import io.sealgate.metadata.keys.Secret;
import java.nio.file.Path;
import java.util.List;

/** The file of a passphrase, token or PIN. It is read at each use, so it may change at any time. */
record SecretFile(Path path, String title) {
  /** The lines that are not blank: at least one. */
  List<Secret> lines() {
    List<Secret> lines =
        TextFiles.lines(path, title).stream()
            .filter(line -> !line.isEmpty())
            .map(Secret::ofText)
            .toList();
    if (lines.isEmpty()) {
      throw refusal("is empty");
    }
    return lines;
  }

  Secret onlyLine() {
    List<Secret> lines = lines();
    if (lines.size() > 1) {
      throw refusal("has more than one line");
    }
    return lines.getFirst();
  }

  KeyProviderException refusal(String fault) {
    return KeyProviderException.refused(title + " " + fault + ".");
  }
}
