package io.sealgate.metadata.testing;

import io.sealgate.contract.CreateVolumeRequest;
import io.sealgate.contract.GetCredentialRequest;
import io.sealgate.contract.GetCredentialResponse;
import java.util.concurrent.atomic.AtomicLong;

/** A new user, and a client with a token of theirs. */
public record TestUser(RunningService service, String name, AdminClient api) {
  private static final AtomicLong NAMES = new AtomicLong();

  public static TestUser member(RunningService service) {
    return create(service, "member");
  }

  public static TestUser create(RunningService service, String role) {
    AdminClient admin = service.admin();
    String name = unique(role);
    admin.post("/api/v1/users", "{'name':'%s','role':'%s'}".formatted(name, role)).assertDone();
    String token =
        admin.post("/api/v1/users/" + name + "/tokens", "").done().get("token").asString();
    return new TestUser(service, name, admin.withToken(token));
  }

  /** A name that suits a user, a group or a volume. */
  public static String unique(String prefix) {
    return prefix + "-" + NAMES.incrementAndGet();
  }

  public String path() {
    return "/api/v1/users/" + name;
  }

  /** Returns its id. */
  public String newAccessKey() {
    return service.admin().post(path() + "/access-keys", "").done().get("accessKeyId").asString();
  }

  /** What a gateway is told about a key. */
  public GetCredentialResponse credential(String accessKeyId) {
    return service
        .rpc()
        .getCredential(GetCredentialRequest.newBuilder().setAccessKeyId(accessKeyId).build());
  }

  public TestVolume newVolume() {
    CreateVolumeRequest request =
        CreateVolumeRequest.newBuilder().setName(unique("owned")).setOwner(name).build();
    return new TestVolume(service, service.rpc().createVolume(request).getVolume());
  }
}
