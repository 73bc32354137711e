package io.sealgate.cli.admin;

import io.sealgate.settings.ByteSize;
import picocli.CommandLine.ITypeConverter;
import tools.jackson.databind.JsonNode;

/** Reads a quota in bytes, where 0 stands for none. */
final class Quota implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    return text.strip().equalsIgnoreCase("none") ? 0 : new ByteSize().convert(text);
  }

  static String describe(JsonNode quotaBytes) {
    return quotaBytes.asLong() == 0 ? "none" : ByteSize.format(quotaBytes.asLong());
  }
}
