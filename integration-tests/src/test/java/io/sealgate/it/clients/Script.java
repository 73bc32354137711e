package io.sealgate.it.clients;

import io.sealgate.it.harness.Client.Session;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Deployment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A client library, driven by a script whose first argument names one of its functions. */
public final class Script implements FolderClient {
  private static final Path FOLDER =
      Deployment.HOME.resolve("integration-tests/src/test/resources/clients");

  private final List<String> program;
  private final Map<String, String> environment;

  private Script(Session session, String interpreter, String file, Map<String, String> variables) {
    program = List.of(interpreter, FOLDER.resolve(file).toString());
    environment = new HashMap<>(session.environment());
    environment.putAll(variables);
    if (session.certificate() != null) {
      environment.put("AWS_CA_BUNDLE", session.certificate().toString());
      environment.put("NODE_EXTRA_CA_CERTS", session.certificate().toString());
    }
  }

  /** Takes botocore's name for a signature version, or "default" to set none. */
  public static Script boto3(Session session, String signatureVersion) {
    return new Script(
        session,
        Installed.program("python"),
        "with_boto3.py",
        Map.of("SIGNATURE_VERSION", signatureVersion));
  }

  public static Script pyarrow(Session session) {
    return new Script(session, Installed.program("python"), "with_pyarrow.py", Map.of());
  }

  public static Script javascript(Session session) {
    return new Script(
        session,
        "node",
        "with_javascript.cjs",
        Map.of("NODE_PATH", Installed.javascriptSdk().resolve("node_modules").toString()));
  }

  @Override
  public void createBucket(String bucket) {
    call("create_bucket", bucket);
  }

  @Override
  public void upload(Path folder, String bucket, String prefix) {
    call("upload", folder.toString(), bucket, prefix);
  }

  @Override
  public List<String> keys(String bucket) {
    return call("keys", bucket).valueStream().map(JsonNode::asString).toList();
  }

  @Override
  public void copy(String bucket, String prefix, String targetPrefix) {
    call("copy", bucket, prefix, targetPrefix);
  }

  @Override
  public void download(String bucket, String prefix, Path folder) {
    call("download", bucket, prefix, folder.toString());
  }

  @Override
  public void delete(String bucket, String prefix) {
    call("delete", bucket, prefix);
  }

  @Override
  public void deleteBucket(String bucket) {
    call("delete_bucket", bucket);
  }

  /** Returns the function's result. */
  public JsonNode call(String function, String... arguments) {
    List<String> words = new ArrayList<>(program);
    words.add(function);
    words.addAll(List.of(arguments));
    return Command.run(environment, words).succeeded().json();
  }
}
