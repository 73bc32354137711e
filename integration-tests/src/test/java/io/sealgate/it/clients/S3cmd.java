package io.sealgate.it.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Client.Session;
import io.sealgate.it.harness.Command;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** s3cmd, with options that every command gets. */
public final class S3cmd implements FolderClient {
  private final Session session;
  private final List<String> options;

  public S3cmd(Session session, String... options) {
    this.session = session;
    this.options = List.of(options);
    boolean tls = session.certificate() != null;
    String host = URI.create(session.endpoint().url()).getAuthority();
    List<String> settings =
        List.of(
            "[default]",
            "access_key = " + session.endpoint().accessKeyId(),
            "secret_key = " + session.endpoint().secretAccessKey(),
            "host_base = " + host,
            "host_bucket = " + host,
            "use_https = " + tls,
            "signurl_use_https = " + tls);
    try {
      Files.write(session.home().resolve(".s3cfg"), settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void createBucket(String bucket) {
    run("mb", "s3://" + bucket);
  }

  @Override
  public void upload(Path folder, String bucket, String prefix) {
    run("sync", folder + "/", url(bucket, prefix));
  }

  @Override
  public List<String> keys(String bucket) {
    String start = "s3://" + bucket + "/";
    return run("ls", "--recursive", start)
        .out()
        .lines()
        .map(line -> line.substring(line.indexOf(start) + start.length()))
        .toList();
  }

  @Override
  public void copy(String bucket, String prefix, String targetPrefix) {
    run("cp", "--recursive", url(bucket, prefix), url(bucket, targetPrefix));
  }

  @Override
  public void download(String bucket, String prefix, Path folder) {
    run("sync", url(bucket, prefix), folder + "/");
  }

  @Override
  public void delete(String bucket, String prefix) {
    run("del", "--recursive", url(bucket, prefix));
  }

  @Override
  public void deleteBucket(String bucket) {
    run("rb", "s3://" + bucket);
  }

  /** The command must succeed at once: s3cmd retries after a wrong ETag, and only warns. */
  public Command run(String... arguments) {
    // Its "#!" line would break on a space in the path.
    List<String> words =
        new ArrayList<>(List.of(Installed.program("python"), Installed.program("s3cmd")));
    words.addAll(options);
    words.addAll(List.of(arguments));
    Command command = Command.run(session.environment(), words).succeeded();
    assertThat(command.err()).as("%s", words).doesNotContain("ERROR", "Retrying", "MD5");
    return command;
  }

  private static String url(String bucket, String prefix) {
    return "s3://" + bucket + "/" + prefix + "/";
  }
}
