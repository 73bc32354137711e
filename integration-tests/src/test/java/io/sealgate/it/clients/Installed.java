package io.sealgate.it.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** Where {@code ./sealgate test --full} put the clients that are not on PATH. */
final class Installed {
  private Installed() {}

  /** One of mc, s3cmd and python. */
  static String program(String name) {
    return folder("SEALGATE_S3_CLIENTS").resolve(name).toString();
  }

  static Path javascriptSdk() {
    return folder("SEALGATE_JAVASCRIPT_SDK");
  }

  private static Path folder(String variable) {
    String folder = System.getenv(variable);
    assertThat(folder).as("%s, which ./sealgate test --full sets", variable).isNotNull();
    return Path.of(folder);
  }
}
