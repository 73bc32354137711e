package io.sealgate.metadata.deployment;

import io.sealgate.metadata.keyring.Keyring;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.users.AccessKey;
import java.util.UUID;

/** What stays the same at every start. */
public record Deployment(UUID id, Keyring keyring, AccessKey adminAccessKey, Secret adminToken) {}
