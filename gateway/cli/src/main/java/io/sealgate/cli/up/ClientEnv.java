package io.sealgate.cli.up;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;

/** The content of client.env: what a shell needs to act as the administrator. */
final class ClientEnv {
  private ClientEnv() {}

  static String text(Addresses addresses, Properties administrator) {
    Map<String, String> values = new LinkedHashMap<>();
    values.put("AWS_ENDPOINT_URL", addresses.s3().url());
    values.put("AWS_ACCESS_KEY_ID", required(administrator, "accessKeyId"));
    values.put("AWS_SECRET_ACCESS_KEY", required(administrator, "secretAccessKey"));
    values.put("AWS_REGION", "us-east-1");
    values.put("SEALGATE_URL", addresses.admin().url());
    values.put("SEALGATE_TOKEN", required(administrator, "token"));
    addresses.s3().tls().ifPresent(tls -> values.put("AWS_CA_BUNDLE", tls.authority().toString()));
    addresses
        .admin()
        .tls()
        .ifPresent(tls -> values.put("SEALGATE_CA_BUNDLE", tls.authority().toString()));
    return values.entrySet().stream()
        .map(entry -> "export " + entry.getKey() + "=" + quote(entry.getValue()) + "\n")
        .collect(Collectors.joining());
  }

  /** One word for a POSIX shell. Plain values stay bare, for readers that are not shells. */
  static String quote(String value) {
    return value.matches("[A-Za-z0-9_@%+=:,./-]+")
        ? value
        : "'" + value.replace("'", "'\\''") + "'";
  }

  private static String required(Properties ready, String key) {
    return Objects.requireNonNull(ready.getProperty(key), () -> "the ready file lacks " + key);
  }
}
