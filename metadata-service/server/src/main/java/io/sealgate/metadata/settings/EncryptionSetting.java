package io.sealgate.metadata.settings;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.contract.Encryption;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What S3 clients are told of new objects. The sealing is the same in each case. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record EncryptionSetting(
    @Schema(description = "With it, aws:kms; without, AES256.") @Nullable String kmsKeyId,
    @Nullable Boolean bucketKey) {
  static EncryptionSetting of(Encryption encryption) {
    return new EncryptionSetting(encryption.getKmsKeyId(), encryption.getBucketKey());
  }

  Encryption toMessage() {
    return Encryption.newBuilder()
        .setKmsKeyId(requireNonNullElse(kmsKeyId, ""))
        .setBucketKey(requireNonNullElse(bucketKey, false))
        .build();
  }
}
