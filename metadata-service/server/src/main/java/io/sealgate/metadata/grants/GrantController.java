package io.sealgate.metadata.grants;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/volumes/{name}/grants")
@Tag(name = "grants")
final class GrantController {
  private static final String CUT_OFF =
      "Answers once every gateway has cut them off. The mode is drop, lazy or now; by default lazy for someone who may hold keys, and otherwise drop.";

  private final Grants grants;

  private final Revocations revocations;

  GrantController(Grants grants, Revocations revocations) {
    this.revocations = revocations;
    this.grants = grants;
  }

  @GetMapping
  @Allow(Who.VOLUME_OWNER_AND_AUDITORS)
  @Operation(summary = "List a volume's grants")
  List<Grant> listGrants(@PathVariable String name) {
    return grants.list(name);
  }

  @PutMapping("/users/{user}")
  @Allow(Who.VOLUME_OWNER)
  @Operation(summary = "Give a user access to a volume, in place of any that they had")
  Grant grantToUser(
      @PathVariable String name,
      @PathVariable String user,
      @RequestBody Grants.NewGrant grant,
      Caller caller) {
    return grants.grant(name, Grantee.user(user), grant, caller);
  }

  @PutMapping("/groups/{group}")
  @Allow(Who.VOLUME_OWNER)
  @Operation(summary = "Give a group access to a volume, in place of any that it had")
  Grant grantToGroup(
      @PathVariable String name,
      @PathVariable String group,
      @RequestBody Grants.NewGrant grant,
      Caller caller) {
    return grants.grant(name, Grantee.group(group), grant, caller);
  }

  @DeleteMapping("/users/{user}")
  @Allow(Who.VOLUME_OWNER)
  @Operation(summary = "Take back a user's grant", description = CUT_OFF)
  Revocations.Revocation revokeFromUser(
      @PathVariable String name,
      @PathVariable String user,
      @RequestParam(required = false) @Nullable String file,
      @RequestParam(required = false) @Nullable String mode,
      Caller caller) {
    return revocations.revoke(name, Grantee.user(user), file, mode, caller);
  }

  @DeleteMapping("/groups/{group}")
  @Allow(Who.VOLUME_OWNER)
  @Operation(summary = "Take back a group's grant", description = CUT_OFF)
  Revocations.Revocation revokeFromGroup(
      @PathVariable String name,
      @PathVariable String group,
      @RequestParam(required = false) @Nullable String mode,
      Caller caller) {
    return revocations.revoke(name, Grantee.group(group), null, mode, caller);
  }
}
