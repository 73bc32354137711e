package io.sealgate.metadata.users;

import io.sealgate.metadata.keys.Secret;

/** What a user signs S3 requests with. */
public record AccessKey(String id, Secret secret) {}
