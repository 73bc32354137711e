package io.sealgate.metadata.users;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.users.Groups.Group;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/groups")
@Tag(name = "groups")
final class GroupController {
  record NewGroup(@Nullable String name) {}

  private final Groups groups;

  GroupController(Groups groups) {
    this.groups = groups;
  }

  @GetMapping
  @Allow(Who.AUDITORS)
  @Operation(summary = "List the groups, by name")
  List<Group> listGroups() {
    return groups.list();
  }

  @PostMapping
  @Allow(Who.ADMINISTRATORS)
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Create a group")
  Group createGroup(@RequestBody NewGroup group, Caller caller) {
    String name = requireNonNullElse(group.name(), "");
    groups.create(name, caller);
    return groups.require(name);
  }

  @GetMapping("/{group}")
  @Allow(Who.AUDITORS)
  @Operation(summary = "Show a group")
  Group showGroup(@PathVariable String group) {
    return groups.require(group);
  }

  @DeleteMapping("/{group}")
  @Allow(Who.ADMINISTRATORS)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Delete a group and its grants")
  void deleteGroup(@PathVariable String group, Caller caller) {
    groups.delete(group, caller);
  }

  @PutMapping("/{group}/members/{user}")
  @Allow(Who.ADMINISTRATORS)
  @Operation(summary = "Add a user to a group")
  Group addMember(@PathVariable String group, @PathVariable String user, Caller caller) {
    groups.add(group, user, caller);
    return groups.require(group);
  }

  @DeleteMapping("/{group}/members/{user}")
  @Allow(Who.ADMINISTRATORS)
  @Operation(summary = "Take a user out of a group")
  Group removeMember(@PathVariable String group, @PathVariable String user, Caller caller) {
    groups.remove(group, user, caller);
    return groups.require(group);
  }
}
