package io.sealgate.it.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A real S3 client with its default settings, which knows only the endpoint and the access key. */
public enum Client {
  AWS {
    @Override
    public void upload(Session session, Path folder, String bucket) {
      run(session, "s3", "sync", "--only-show-errors", folder.toString(), "s3://" + bucket);
    }

    @Override
    public void download(Session session, String bucket, Path folder) {
      run(session, "s3", "sync", "--only-show-errors", "s3://" + bucket, folder.toString());
    }
  },
  RCLONE {
    @Override
    public void upload(Session session, Path folder, String bucket) {
      run(session, "sync", folder.toString(), "gate:" + bucket);
    }

    @Override
    public void download(Session session, String bucket, Path folder) {
      run(session, "sync", "gate:" + bucket, folder.toString());
    }
  },
  RESTIC {
    @Override
    public void upload(Session session, Path folder, String bucket) {
      run(session, repository(session, bucket), "init");
      run(session, repository(session, bucket), "backup", folder.toString());
    }

    @Override
    public void download(Session session, String bucket, Path folder) {
      // Without its cache, restic must fetch every index and tree from the gateway.
      String repository = repository(session, bucket);
      String listing = run(session, repository, "--no-cache", "snapshots", "--json").out();
      String source = JsonMapper.shared().readTree(listing).at("/0/paths/0").asString();
      run(session, repository, "--no-cache", "restore", "latest:" + source, "--target=" + folder);
    }

    private static String repository(Session session, String bucket) {
      return "--repo=s3:" + session.endpoint().url() + "/" + bucket;
    }
  };

  /**
   * Where a client runs.
   *
   * @param certificate the one to trust; null over plain HTTP
   */
  public record Session(Endpoint endpoint, Path home, Path certificate) {
    public Map<String, String> environment() {
      Map<String, String> variables = new HashMap<>();
      variables.put("PATH", System.getenv("PATH"));
      variables.put("HOME", home.toString());
      variables.put("LC_ALL", "C.UTF-8");
      variables.put("AWS_EC2_METADATA_DISABLED", "true");
      variables.put("AWS_ENDPOINT_URL", endpoint.url());
      variables.put("AWS_ACCESS_KEY_ID", endpoint.accessKeyId());
      variables.put("AWS_SECRET_ACCESS_KEY", endpoint.secretAccessKey());
      variables.put("AWS_REGION", "us-east-1");
      variables.put("RCLONE_CONFIG_GATE_TYPE", "s3");
      variables.put("RCLONE_CONFIG_GATE_PROVIDER", "Other");
      variables.put("RCLONE_CONFIG_GATE_ENDPOINT", endpoint.url());
      variables.put("RCLONE_CONFIG_GATE_ACCESS_KEY_ID", endpoint.accessKeyId());
      variables.put("RCLONE_CONFIG_GATE_SECRET_ACCESS_KEY", endpoint.secretAccessKey());
      variables.put("RESTIC_PASSWORD", "for tests");
      if (certificate != null) {
        variables.put("SSL_CERT_FILE", certificate.toString());
      }
      return variables;
    }
  }

  /** Stores all of {@code folder} in a bucket that exists. */
  public abstract void upload(Session session, Path folder, String bucket);

  public abstract void download(Session session, String bucket, Path folder);

  /** Runs the program, which must succeed. */
  public Command run(Session session, String... arguments) {
    return attempt(session, arguments).succeeded();
  }

  public Command attempt(Session session, String... arguments) {
    List<String> words = new ArrayList<>(List.of(toString()));
    if (this == AWS && session.certificate() != null) {
      words.add("--ca-bundle=" + session.certificate());
    }
    words.addAll(List.of(arguments));
    return Command.run(session.environment(), words);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
