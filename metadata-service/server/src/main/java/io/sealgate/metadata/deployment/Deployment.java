package io.sealgate.metadata.deployment;

import io.sealgate.metadata.keyring.Keyring;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.users.AccessKey;
import java.util.UUID;

/**
 * What stays the same at every start.
 *
 * @param blobPrefix the first number in the id of every blob that may be committed
 */
public record Deployment(
    UUID id, long blobPrefix, Keyring keyring, AccessKey adminAccessKey, Secret adminToken) {}
