package io.sealgate.metadata.keyproviders;

import io.sealgate.advisor.Choice;
import io.sealgate.metadata.keys.Secret;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The master key is in a file. */
record FileProvider(String name, KeyFile file) implements KeyProvider {
  static final String TYPE = "file";

  static FileProvider of(Section section) {
    section.allowOnly("path");
    return new FileProvider(section.name(), new KeyFile(section.path("path")));
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public SealedKey seal(Secret catalogKey, Choice choice) {
    if (file.exists()) {
      Secret newest = file.read().getLast();
      if (choice.allows(Fingerprint.of(newest))) {
        file.sync();
        return SealedKey.under(newest, "", catalogKey);
      }
    }
    Secret made = Secret.randomKey();
    file.add(made);
    return SealedKey.under(made, "", catalogKey);
  }

  @Override
  public Secret open(SealedKey sealed) {
    Optional<Path> retired = file.findRetired(sealed.fingerprint());
    if (file.exists() || retired.isEmpty()) {
      for (Secret key : file.read()) {
        if (sealed.isUnder(key)) {
          return sealed.openWith(key);
        }
      }
    }
    // Never used unasked: it may have been retired because it leaked.
    throw retired.isPresent()
        ? KeyProviderException.refused(
            "This database needs the retired master key in %s; to use it, add its line to %s."
                .formatted(retired.get(), file.path()))
        : KeyProviderException.wrongKey("in " + file.path(), sealed);
  }

  // A new key is always the last line, and a former one never comes back. So however stale the
  // arguments are, no line that is or may become current is taken out.
  @Override
  public void tidy(Fingerprint current, Set<Fingerprint> former) {
    file.retire(keys -> {
      List<Fingerprint> held = keys.stream().map(Fingerprint::of).toList();
      return held.contains(current)
          ? held.indexOf(current)
          : (int) held.stream().takeWhile(former::contains).count();
    });
  }
}
