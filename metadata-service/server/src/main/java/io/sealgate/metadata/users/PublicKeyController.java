package io.sealgate.metadata.users;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.sharing.pgp.PgpCertificate;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/users/{user}/public-key")
@Tag(name = "keys")
final class PublicKeyController {
  record NewPublicKey(
      @Schema(description = "An armoured OpenPGP public key, of at most 32 KiB.")
          @Nullable String publicKey) {}

  private final PublicKeys keys;

  PublicKeyController(PublicKeys keys) {
    this.keys = keys;
  }

  @GetMapping
  @Allow(Who.USERS)
  @Operation(summary = "Show a user's OpenPGP key")
  PublicKeys.UserKey showPublicKey(@PathVariable String user) {
    return keys.require(user);
  }

  @PutMapping
  @Allow(Who.SELF_IF_MEMBER)
  @Operation(summary = "Register a user's OpenPGP key, in place of any that they had")
  PublicKeys.UserKey setPublicKey(
      @PathVariable String user, @RequestBody NewPublicKey key, Caller caller) {
    keys.set(
        user,
        PgpCertificate.offered(requireNonNullElse(key.publicKey(), "").getBytes(UTF_8)),
        caller);
    return keys.require(user);
  }

  @DeleteMapping
  @Allow(Who.SELF_IF_MEMBER)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Remove a user's OpenPGP key; they keep what they have unwrapped")
  void removePublicKey(@PathVariable String user, Caller caller) {
    keys.remove(user, caller);
  }
}
