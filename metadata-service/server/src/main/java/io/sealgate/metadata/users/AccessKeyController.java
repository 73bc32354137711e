package io.sealgate.metadata.users;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.users.AccessKeys.AccessKeyDetails;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/users/{user}/access-keys")
@Tag(name = "access keys")
final class AccessKeyController {
  record NewAccessKey(@Schema(description = Expiry.HELP) @Nullable Long expiresInSeconds) {}

  record IssuedAccessKey(@JsonUnwrapped AccessKeyDetails details, String secretAccessKey) {
    @Override
    public String toString() {
      return details.accessKeyId();
    }
  }

  private final Users users;
  private final AccessKeys keys;
  private final PeopleChanges changes;

  AccessKeyController(Users users, AccessKeys keys, PeopleChanges changes) {
    this.users = users;
    this.keys = keys;
    this.changes = changes;
  }

  @GetMapping
  @Allow(Who.SELF_AND_AUDITORS)
  @Operation(summary = "List a user's access keys, the oldest first, without their secrets")
  List<AccessKeyDetails> listAccessKeys(@PathVariable String user) {
    return keys.list(users.require(user, Reason.NOT_FOUND).name());
  }

  @PostMapping
  @Allow(Who.SELF_IF_MEMBER)
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Create an S3 access key, whose secret is shown only this once")
  IssuedAccessKey createAccessKey(
      @PathVariable String user,
      @RequestBody(required = false) @Nullable NewAccessKey request,
      Caller caller) {
    AccessKey key = AccessKeys.generate();
    Long seconds = request == null ? null : request.expiresInSeconds();
    changes.apply(() -> {
      users.requireDataUser(user, Reason.NOT_FOUND);
      return keys.insert(key, user, seconds, /* builtIn= */ false, caller.name());
    });
    return new IssuedAccessKey(keys.require(user, key.id()), key.secret().revealText());
  }

  @DeleteMapping("/{id}")
  @Allow(Who.SELF_IF_MEMBER)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(
      summary = "Delete an access key",
      description = "Answers once no gateway accepts it any more.")
  void deleteAccessKey(@PathVariable String user, @PathVariable String id, Caller caller) {
    changes.applyEverywhere(
        () -> keys.delete(users.require(user, Reason.NOT_FOUND).name(), id, caller.name()));
  }
}
