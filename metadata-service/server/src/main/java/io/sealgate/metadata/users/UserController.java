package io.sealgate.metadata.users;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/users")
@Tag(name = "users")
final class UserController {
  record NewUser(@Nullable String name, @Nullable Boolean canCreateVolumes) {}

  record NewAccessKey(String accessKeyId, String secretAccessKey, String user) {
    @Override
    public String toString() {
      return accessKeyId;
    }
  }

  private final Users users;
  private final AccessKeys accessKeys;

  UserController(Users users, AccessKeys accessKeys) {
    this.users = users;
    this.accessKeys = accessKeys;
  }

  @GetMapping
  @Operation(summary = "List the users, by name")
  List<Account> listUsers() {
    return users.list();
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Create a user")
  Account createUser(@RequestBody NewUser user) {
    return users.create(
        Objects.requireNonNullElse(user.name(), ""),
        Objects.requireNonNullElse(user.canCreateVolumes(), false));
  }

  @PostMapping("/{name}/access-keys")
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Create an S3 access key, whose secret is shown only this once")
  NewAccessKey createAccessKey(@PathVariable String name) {
    AccessKey key = accessKeys.create(name);
    return new NewAccessKey(key.id(), key.secret().revealText(), key.user().name());
  }
}
