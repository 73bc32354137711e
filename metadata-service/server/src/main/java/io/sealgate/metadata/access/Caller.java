package io.sealgate.metadata.access;

import java.security.Principal;

/** The enabled user whose token came with a request. */
public record Caller(String name, Role role, boolean canCreateVolumes, String tokenId)
    implements Principal {
  public boolean isAdministrator() {
    return role == Role.ADMINISTRATOR;
  }

  /** Whether every volume and user is shown to them. */
  public boolean seesAll() {
    return role != Role.MEMBER;
  }

  /** Whether they may change a volume that has this owner, and see its secrets. */
  public boolean manages(String owner) {
    return isAdministrator() || (role == Role.MEMBER && name.equals(owner));
  }

  @Override
  public String getName() {
    return name;
  }
}
