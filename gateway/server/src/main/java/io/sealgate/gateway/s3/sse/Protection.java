package io.sealgate.gateway.s3.sse;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.CustomerEncryption;
import io.sealgate.contract.Encryption;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.payload.DigestingSink;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.store.FilteredSink;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one object or upload is encrypted as S3 sees it, with the customer's key if it has one.
 *
 * <p>Under such a key the ETag and checksums are keyed too, or they would confirm a guess at the
 * content.
 */
public final class Protection {
  public static final String HEADER = "x-amz-server-side-encryption";
  public static final String KEY_ID_HEADER = HEADER + "-aws-kms-key-id";
  public static final String CONTEXT_HEADER = HEADER + "-context";
  public static final String BUCKET_KEY_HEADER = HEADER + "-bucket-key-enabled";

  private static final int SALT_BYTES = 32;
  private static final int ETAG_BYTES = 16;
  private static final int LONGEST_CONTEXT = 8 << 10;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Encryption label;
  private final CustomerEncryption customer;
  private final @Nullable CustomerKey key;

  private Protection(Encryption label, CustomerEncryption customer, @Nullable CustomerKey key) {
    this.label = label;
    this.customer = customer;
    this.key = key;
  }

  /** For a new object or upload. */
  public static Protection requested(
      S3Request request, @Nullable CustomerKey key, Encryption bucketDefault) throws S3Exception {
    String algorithm = request.given(HEADER);
    String keyId = request.given(KEY_ID_HEADER);
    String context = requireNonNullElse(request.given(CONTEXT_HEADER), "");
    if (key != null && algorithm != null) {
      throw S3Error.INVALID_ARGUMENT.because(
          "A customer's key cannot be combined with " + HEADER + ".");
    }
    if (((keyId != null || !context.isEmpty()) && !EncryptionLabels.KMS.equals(algorithm))
        || context.length() > LONGEST_CONTEXT) {
      throw S3Error.INVALID_ARGUMENT.because(
          "A KMS key id, or a context of up to 8 KiB, needs " + HEADER + ": aws:kms.");
    }
    if (key != null) {
      ByteString salt = random(SALT_BYTES);
      CustomerEncryption fresh =
          CustomerEncryption.newBuilder()
              .setSalt(salt)
              .setKeyCheck(ByteString.copyFrom(checkOf(key, salt)))
              .build();
      return new Protection(Encryption.getDefaultInstance(), fresh, key);
    }
    Encryption label = algorithm == null ? bucketDefault : EncryptionLabels.of(algorithm, keyId);
    if (!label.getKmsKeyId().isEmpty()) {
      boolean bucketKey =
          request.given(BUCKET_KEY_HEADER) == null
              ? bucketDefault.getBucketKey()
              : request.flag(BUCKET_KEY_HEADER);
      label = label.toBuilder().setBucketKey(bucketKey).setKmsContext(context).build();
    }
    return new Protection(label, CustomerEncryption.getDefaultInstance(), null);
  }

  /** For what is stored. A key that is given must be the right one, but none need be. */
  public static Protection of(Attributes stored, @Nullable CustomerKey key) throws S3Exception {
    CustomerEncryption customer = stored.getCustomerEncryption();
    if (key != null && !stored.hasCustomerEncryption()) {
      throw S3Error.INVALID_REQUEST.because(
          "The object has no customer's key, so the request cannot have one.");
    }
    if (key != null
        && !MessageDigest.isEqual(
            checkOf(key, customer.getSalt()), customer.getKeyCheck().toByteArray())) {
      throw S3Error.INVALID_ARGUMENT.because(
          "That is not the customer's key that the object was stored with.");
    }
    return new Protection(stored.getEncryption(), customer, key);
  }

  public boolean hasCustomerKey() {
    return !customer.getSalt().isEmpty();
  }

  public boolean lacksKey() {
    return hasCustomerKey() && key == null;
  }

  /** Returns this, or throws if it needs a key that the request has not given. */
  public Protection unlocked() throws S3Exception {
    if (lacksKey()) {
      throw S3Error.INVALID_REQUEST.because(
          "The object has a customer's key (SSE-C), which the request must give.");
    }
    return this;
  }

  /** For each part, and for each new attempt at one. Empty without a customer's key. */
  public ByteString newNonce() {
    return hasCustomerKey() ? random(InnerCipher.NONCE_BYTES) : ByteString.EMPTY;
  }

  /** Records this, with the nonces of all parts. */
  public Attributes.Builder describe(Attributes.Builder attributes, ByteString nonces) {
    if (hasCustomerKey()) {
      return attributes.setCustomerEncryption(customer.toBuilder().setNonces(nonces));
    }
    return label.getKmsKeyId().isEmpty() ? attributes : attributes.setEncryption(label);
  }

  public Reply announce(Reply reply) {
    if (hasCustomerKey()) {
      reply.with(CustomerKey.PREFIX + "algorithm", CustomerKey.ALGORITHM);
      return key == null ? reply : reply.with(CustomerKey.PREFIX + "key-MD5", key.md5());
    }
    if (!label.getKmsKeyId().isEmpty()) {
      reply.with(KEY_ID_HEADER, label.getKmsKeyId());
      if (label.getBucketKey()) {
        reply.with(BUCKET_KEY_HEADER, "true");
      }
      if (!label.getKmsContext().isEmpty()) {
        reply.with(CONTEXT_HEADER, label.getKmsContext());
      }
    }
    return reply.with(HEADER, EncryptionLabels.algorithmOf(label));
  }

  public DigestingSink.Target encrypting(DigestingSink.Target target, ByteString nonce) {
    return hasCustomerKey()
        ? new InnerCipher(contentKey(), nonce, List.of(), 0, target)::write
        : target;
  }

  /** For the stored object's bytes from that offset on. */
  public OutputStream decrypting(OutputStream sink, List<Long> partBytes, long offsetBytes) {
    return hasCustomerKey()
        ? new FilteredSink(
            new InnerCipher(
                contentKey(), customer.getNonces(), partBytes, offsetBytes, sink::write),
            sink)
        : sink;
  }

  public String etag(String md5) {
    return hasCustomerKey() ? HexFormat.of().formatHex(derive("etag " + md5, ETAG_BYTES)) : md5;
  }

  /** Hides the object's checksum, or reveals it again. */
  public Checksum mask(Checksum checksum) {
    return maskPart(checksum, ByteString.EMPTY);
  }

  /** As {@link #mask}, for the stored object's part at that index. */
  public Checksum maskPart(Checksum checksum, int index) {
    int start = index * InnerCipher.NONCE_BYTES;
    return hasCustomerKey()
        ? maskPart(checksum, customer.getNonces().substring(start, start + InnerCipher.NONCE_BYTES))
        : checksum;
  }

  /**
   * As {@link #mask}, for the part with that nonce. Without the key that it needs, there is none.
   */
  public Checksum maskPart(Checksum checksum, ByteString nonce) {
    if (!hasCustomerKey() || checksum.getValue().isEmpty()) {
      return checksum;
    }
    if (key == null) {
      return Checksums.NONE;
    }
    String text = checksum.getValue();
    int end = checksum.getComposite() ? text.indexOf('-') : text.length();
    byte[] value = Base64.getDecoder().decode(text.substring(0, end));
    byte[] pad = derive("checksum " + HexFormat.of().formatHex(nonce.toByteArray()), value.length);
    for (int i = 0; i < value.length; i++) {
      value[i] ^= pad[i];
    }
    return checksum.toBuilder()
        .setValue(Base64.getEncoder().encodeToString(value) + text.substring(end))
        .build();
  }

  private byte[] contentKey() {
    return derive("content", CustomerKey.KEY_BYTES);
  }

  private byte[] derive(String purpose, int lengthBytes) {
    return requireNonNull(key).derive(customer.getSalt(), purpose, lengthBytes);
  }

  private static byte[] checkOf(CustomerKey key, ByteString salt) {
    return key.derive(salt, "check", CustomerKey.KEY_BYTES);
  }

  private static ByteString random(int lengthBytes) {
    byte[] bytes = new byte[lengthBytes];
    RANDOM.nextBytes(bytes);
    return ByteString.copyFrom(bytes);
  }
}
