package io.sealgate.it.clients;

import io.sealgate.it.harness.Client.Session;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Endpoint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** MinIO's client, which knows the gateway by the alias "gate". */
public final class Mc implements FolderClient {
  private final Map<String, String> environment;

  public Mc(Session session) {
    environment = new HashMap<>(session.environment());
    environment.put("MC_UPDATE", "off");
    environment.put("MINIO_UPDATE", "off");
    Endpoint gateway = session.endpoint();
    run(
        "alias",
        "set",
        "--",
        "gate",
        gateway.url(),
        gateway.accessKeyId(),
        gateway.secretAccessKey());
  }

  @Override
  public void createBucket(String bucket) {
    run("mb", "gate/" + bucket);
  }

  @Override
  public void upload(Path folder, String bucket, String prefix) {
    run("mirror", folder.toString(), remote(bucket, prefix));
  }

  @Override
  public List<String> keys(String bucket) {
    String start = "gate/" + bucket + "/";
    return run("find", start).out().lines().map(line -> line.substring(start.length())).toList();
  }

  @Override
  public void copy(String bucket, String prefix, String targetPrefix) {
    run("cp", "--recursive", remote(bucket, prefix), remote(bucket, targetPrefix));
  }

  @Override
  public void download(String bucket, String prefix, Path folder) {
    run("cp", "--recursive", remote(bucket, prefix), folder + "/");
  }

  @Override
  public void delete(String bucket, String prefix) {
    run("rm", "--recursive", "--force", remote(bucket, prefix));
  }

  @Override
  public void deleteBucket(String bucket) {
    run("rb", "gate/" + bucket);
  }

  /** Uploads a file as a stream of unknown length. */
  public void pipe(Path file, String bucket, String key) {
    String line = "cat \"$1\" | \"$0\" pipe \"$2\"";
    Command.run(
            environment,
            List.of(
                "sh",
                "-c",
                line,
                Installed.program("mc"),
                file.toString(),
                "gate/" + bucket + "/" + key))
        .succeeded();
  }

  /** The command must succeed. */
  public Command run(String... arguments) {
    List<String> words = new ArrayList<>(List.of(Installed.program("mc")));
    words.addAll(List.of(arguments));
    return Command.run(environment, words).succeeded();
  }

  private static String remote(String bucket, String prefix) {
    return "gate/" + bucket + "/" + prefix + "/";
  }
}
