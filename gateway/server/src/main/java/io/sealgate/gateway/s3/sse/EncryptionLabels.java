package io.sealgate.gateway.s3.sse;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.buckets.BucketRules;
import io.sealgate.contract.Encryption;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import org.jspecify.annotations.Nullable;

/** S3's two names for what is the same sealing here. */
public final class EncryptionLabels {
  static final String KMS = "aws:kms";

  private static final String AES256 = "AES256";

  private EncryptionLabels() {}

  public static Encryption of(String algorithm, @Nullable String keyId) throws S3Exception {
    if (algorithm.equals("aws:kms:dsse")) {
      throw S3Error.NOT_IMPLEMENTED.because("Dual-layer encryption is not implemented.");
    }
    if (algorithm.equals(AES256) && keyId == null) {
      return Encryption.getDefaultInstance();
    }
    if (!algorithm.equals(KMS)) {
      throw S3Error.INVALID_ARGUMENT.because(
          "The encryption must be AES256, or aws:kms with or without a key id.");
    }
    Encryption label =
        Encryption.newBuilder()
            .setKmsKeyId(requireNonNullElse(keyId, BucketRules.DEFAULT_KMS_KEY_ID))
            .build();
    BucketRules.checkEncryption(label);
    return label;
  }

  public static String algorithmOf(Encryption label) {
    return label.getKmsKeyId().isEmpty() ? AES256 : KMS;
  }
}
