package io.sealgate.metadata.users;

import io.sealgate.metadata.access.Role;
import java.time.Instant;
import java.util.List;

/** A user, as the admin API shows one. */
public record Account(
    String name,
    Role role,
    boolean canCreateVolumes,
    boolean disabled,
    boolean hasPassword,
    List<String> groups,
    Instant createdAt) {}
