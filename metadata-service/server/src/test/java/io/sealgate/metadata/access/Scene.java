package io.sealgate.metadata.access;

import static io.sealgate.metadata.testing.TestUser.unique;

import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.RunningService;
import io.sealgate.metadata.testing.TestUser;
import io.sealgate.sharing.pgp.PrivateKeyFile;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Makes just what a route's path names, so that a request to it can succeed. */
final class Scene {
  static final String GATEWAY_KEY = newGatewayKey();

  private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");

  /** Owns the path's volume or, if there is none, is the path's user. */
  final TestUser owner;

  final String path;

  private final AdminClient admin;
  private final Map<String, String> values = new HashMap<>();

  Scene(RunningService service, String route, TestUser writer, TestUser reader) {
    admin = service.admin();
    owner = TestUser.member(service);
    values.put("user", owner.name());
    if (route.contains("{group}")) {
      values.put("group", make("/api/v1/groups", "{'name':'" + unique("group") + "'}", "name"));
      admin.put(fill("/api/v1/groups/{group}/members/{user}"), "").assertDone();
    }
    if (route.contains("{name}")) {
      makeVolume(route.matches(".*/(snapshots|chap|hosts|salvage).*") ? "block" : "object");
      grant("users/" + writer.name(), "write");
      grant("users/" + reader.name(), "read");
      values.put("user", route.contains("/chap") ? owner.name() : reader.name());
    }
    if (route.contains("/snapshots")) {
      values.put("snapshot", make("/api/v1/volumes/{name}/snapshots", "{'name':'old'}", "name"));
    } else if (route.contains("/public-key")) {
      admin
          .put(owner.path() + "/public-key", "{'publicKey':'" + newPublicKey() + "'}")
          .assertDone();
    } else if (route.contains("{gateway}")) {
      values.put("gateway", unique("gateway"));
      if (route.endsWith("/renew")) {
        make(
            "/api/v1/gateway-certificates/{gateway}",
            "{'publicKey':'" + GATEWAY_KEY + "'}",
            "serial");
      }
    } else if (route.contains("{version}")) {
      values.put(
          "version", admin.get(fill("/api/v1/volumes/{name}")).done().get("keyVersion").asString());
      make("/api/v1/volumes/{name}/keys/rotate", "", "keyVersion");
    } else if (route.contains("/key-schedule")) {
      admin.put(fill(route), "{'everySeconds':86400}").assertDone();
    } else if (route.contains("/grants/groups")) {
      grant("groups/{group}", "read");
    } else if (route.contains("{name}/rewrite")) {
      admin.patch(fill("/api/v1/volumes/{name}"), "{'scheme':'entropy'}").assertDone();
    } else if (route.contains("/traces/{id}")) {
      values.put("id", make("/api/v1/volumes/{name}/traces", "{}", "id"));
      make("/api/v1/volumes/{name}/traces/{id}/stop", "", "id");
    } else if (route.contains("/access-keys/{id}")) {
      values.put("id", owner.newAccessKey());
    } else if (route.contains("{setting}")) {
      values.put("setting", "ownership");
      admin
          .patch(fill("/api/v1/volumes/{name}/bucket"), "{'ownership':'object-writer'}")
          .assertDone();
    } else if (route.contains("/backends/{id}") || route.contains("/share-links/{id}")) {
      values.put("id", "1");
    } else if (route.contains("/checkpoints/{number}")) {
      values.put("number", "7");
    } else if (route.contains("/tokens/{id}")) {
      values.put("id", make("/api/v1/users/{user}/tokens", "", "id"));
    }
    path = fill(route);
  }

  /** As it stands in a JSON string. */
  static String newPublicKey() {
    return PrivateKeyFile.generate("someone").certificate().armoured().replace("\n", "\\n");
  }

  private static String newGatewayKey() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      return Base64.getEncoder()
          .encodeToString(generator.generateKeyPair().getPublic().getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private void makeVolume(String kind) {
    String body =
        "{'name':'%s','kind':'%s','owner':'%s'}".formatted(unique(kind), kind, owner.name());
    values.put("name", make("/api/v1/volumes", body, "name"));
  }

  private void grant(String grantee, String access) {
    admin
        .put(fill("/api/v1/volumes/{name}/grants/" + grantee), "{'access':'" + access + "'}")
        .assertDone();
  }

  private String make(String route, String body, String field) {
    return admin.post(fill(route), body).done().get(field).asString();
  }

  private String fill(String route) {
    return VARIABLE.matcher(route).replaceAll(variable -> values.get(variable.group(1)));
  }
}
