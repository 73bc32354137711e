package io.sealgate.metadata.keyproviders;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One provider's settings in the providers file. Errors name lines and settings, and quote no
 * value, in case a secret was pasted there.
 */
record Section(Path file, String name, Map<String, String> settings) {
  private static final Pattern HEADING = Pattern.compile("\\[\\s*([a-z][a-z0-9-]{0,31})\\s*]");
  private static final Pattern SETTING = Pattern.compile("([a-z-]{1,20})\\s*=\\s*(\\S.*)");

  static List<Section> readAll(Path file) {
    List<Section> sections = new ArrayList<>();
    List<String> lines = TextFiles.lines(file, "The key providers file " + file);
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      Matcher heading = HEADING.matcher(line);
      Matcher setting = SETTING.matcher(line);
      if (heading.matches()) {
        sections.add(new Section(file, heading.group(1), new LinkedHashMap<>()));
      } else if (setting.matches() && !sections.isEmpty()) {
        if (sections.getLast().settings.put(setting.group(1), setting.group(2)) != null) {
          throw sections.getLast().refusal(setting.group(1), "is given twice");
        }
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        throw KeyProviderException.refused(
            "Line %d of %s is neither a [name] in lower case, nor a setting = value beneath one."
                .formatted(i + 1, file));
      }
    }
    return sections;
  }

  void allowOnly(String... known) {
    for (String setting : settings.keySet()) {
      if (!setting.equals("type") && !List.of(known).contains(setting)) {
        throw refusal(setting, "is not one of " + String.join(", ", known));
      }
    }
  }

  boolean has(String setting) {
    return settings.containsKey(setting);
  }

  String text(String setting) {
    String value = settings.get(setting);
    if (value == null) {
      throw refusal(setting, "is missing");
    }
    return value;
  }

  String matching(String setting, Pattern form) {
    if (!form.matcher(text(setting)).matches()) {
      throw refusal(setting, "is not valid");
    }
    return text(setting);
  }

  Optional<String> optional(String setting, Pattern form) {
    return has(setting) ? Optional.of(matching(setting, form)) : Optional.empty();
  }

  /** A relative path starts at the providers file's folder. */
  Path path(String setting) {
    try {
      return file.toAbsolutePath().resolveSibling(text(setting));
    } catch (InvalidPathException e) {
      throw refusal(setting, "is not a path");
    }
  }

  SecretFile secretFile(String setting) {
    return new SecretFile(
        path(setting), "The %s of the master key provider %s".formatted(setting, name));
  }

  KeyProviderException refusal(String setting, String fault) {
    return KeyProviderException.refused(
        "The setting %s of [%s] in %s %s.".formatted(setting, name, file, fault));
  }

  @Override
  public String toString() {
    return name;
  }
}
