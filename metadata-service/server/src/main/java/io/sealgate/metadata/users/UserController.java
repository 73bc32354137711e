package io.sealgate.metadata.users;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Role;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "users")
final class UserController {
  record NewUser(
      @Nullable String name,
      @Schema(description = "administrator, auditor or member (the default).")
          @Nullable String role,
      @Nullable Boolean canCreateVolumes) {}

  private final Users users;
  private final UserChanges changes;

  UserController(Users users, UserChanges changes) {
    this.users = users;
    this.changes = changes;
  }

  @GetMapping("/me")
  @Allow(Who.USERS)
  @Operation(summary = "Show the user whose token this is")
  Account showCaller(Caller caller) {
    return showUser(caller.name());
  }

  @GetMapping("/users")
  @Allow(Who.USERS)
  @Operation(summary = "List the users, by name; a member sees only themselves")
  List<Account> listUsers(Caller caller) {
    return caller.seesAll() ? users.list() : List.of(showCaller(caller));
  }

  @PostMapping("/users")
  @Allow(Who.ADMINISTRATORS)
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Create a user, who has no password, key or token yet")
  Account createUser(@RequestBody NewUser user, Caller caller) {
    String name = requireNonNullElse(user.name(), "");
    Role role = user.role() == null ? Role.MEMBER : Role.named(user.role());
    changes.create(name, role, requireNonNullElse(user.canCreateVolumes(), false), caller);
    return showUser(name);
  }

  @GetMapping("/users/{user}")
  @Allow(Who.SELF_AND_AUDITORS)
  @Operation(summary = "Show a user")
  Account showUser(@PathVariable String user) {
    return users.require(user, Reason.NOT_FOUND);
  }

  @PatchMapping("/users/{user}")
  @Allow(Who.ADMINISTRATORS)
  @Operation(
      summary = "Change a user's role, or disable or enable them",
      description = "Answers once every gateway goes by the change.")
  Account changeUser(
      @PathVariable String user, @RequestBody UserChanges.UserChange change, Caller caller) {
    changes.change(user, change, caller);
    return showUser(user);
  }

  @DeleteMapping("/users/{user}")
  @Allow(Who.ADMINISTRATORS)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(
      summary = "Remove a user, with their keys, tokens and grants",
      description = "Refused while they own a volume. Answers once every gateway has cut them off.")
  void deleteUser(@PathVariable String user, Caller caller) {
    changes.delete(user, caller);
  }
}
