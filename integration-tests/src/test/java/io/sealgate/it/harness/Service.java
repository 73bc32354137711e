package io.sealgate.it.harness;

import java.util.Locale;

/** The processes that {@code sealgate up} runs. */
public enum Service {
  GATEWAY,
  METADATA,
  POSTGRES;

  String fileName(String extension) {
    return name().toLowerCase(Locale.ROOT) + extension;
  }
}
