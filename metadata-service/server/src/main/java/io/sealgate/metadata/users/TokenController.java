package io.sealgate.metadata.users;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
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
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/users/{user}/tokens")
@Tag(name = "tokens")
final class TokenController {
  record NewToken(
      @Schema(description = "What it is for.") @Nullable String label,
      @Schema(description = Expiry.HELP) @Nullable Long expiresInSeconds) {}

  private final Users users;
  private final ApiTokens tokens;
  private final PeopleChanges changes;

  TokenController(Users users, ApiTokens tokens, PeopleChanges changes) {
    this.users = users;
    this.tokens = tokens;
    this.changes = changes;
  }

  @GetMapping
  @Allow(Who.SELF_AND_AUDITORS)
  @Operation(summary = "List a user's tokens and logins, the oldest first, without their secrets")
  List<ApiTokens.TokenDetails> listTokens(@PathVariable String user) {
    return tokens.list(users.require(user, Reason.NOT_FOUND).name());
  }

  @PostMapping
  @Allow(Who.SELF_IF_MEMBER)
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Create an API token, which is shown only this once")
  ApiTokens.IssuedToken createToken(
      @PathVariable String user,
      @RequestBody(required = false) @Nullable NewToken request,
      Caller caller) {
    NewToken wanted = requireNonNullElse(request, new NewToken(null, null));
    ApiToken token = ApiToken.generate();
    changes.apply(() -> {
      users.require(user, Reason.NOT_FOUND);
      return tokens.insert(
          token,
          user,
          ApiTokens.Origin.REQUEST,
          wanted.label(),
          wanted.expiresInSeconds(),
          caller.name());
    });
    return tokens.show(token, user);
  }

  @DeleteMapping("/{id}")
  @Allow(Who.SELF_IF_MEMBER)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Delete a token")
  void deleteToken(@PathVariable String user, @PathVariable String id, Caller caller) {
    changes.apply(
        () -> tokens.delete(users.require(user, Reason.NOT_FOUND).name(), id, caller.name()));
  }
}
