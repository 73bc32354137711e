package io.sealgate.gateway.s3.sse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.sealgate.gateway.http.Peer;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.checksum.Hasher;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import java.util.Arrays;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.params.HKDFParameters;
import org.jspecify.annotations.Nullable;

/**
 * The key that a client sends with each request for an SSE-C object. It lasts as long as the
 * request.
 */
public final class CustomerKey {
  public static final String PREFIX = "x-amz-server-side-encryption-customer-";
  public static final String SOURCE_PREFIX = "x-amz-copy-source-server-side-encryption-customer-";

  static final String ALGORITHM = "AES256";
  static final int KEY_BYTES = 32;

  private final byte[] key;
  private final String md5;

  private CustomerKey(byte[] key, String md5) {
    this.key = key;
    this.md5 = md5;
  }

  /** Null if the request has none of the three headers with that prefix. */
  public static @Nullable CustomerKey of(S3Request request, String prefix, Peer peer)
      throws S3Exception {
    String algorithm = request.given(prefix + "algorithm");
    String encoded = request.given(prefix + "key");
    String md5 = request.given(prefix + "key-md5");
    if (algorithm == null && encoded == null && md5 == null) {
      return null;
    }
    if (!peer.usesTls() && !peer.address().isLoopbackAddress()) {
      throw S3Error.INVALID_ARGUMENT.because("A customer's key must be sent over HTTPS.");
    }
    if (algorithm == null || encoded == null || md5 == null) {
      throw S3Error.INVALID_ARGUMENT.because(
          "A customer's key comes as three headers: algorithm, key and key-MD5.");
    }
    if (!algorithm.equals(ALGORITHM)) {
      throw S3Error.INVALID_ENCRYPTION_ALGORITHM.because("A customer's key must be for AES256.");
    }
    byte[] key = Checksums.decode(encoded, KEY_BYTES);
    if (key == null) {
      throw S3Error.INVALID_ARGUMENT.because("A customer's key must be 32 bytes in base64.");
    }
    if (!Arrays.equals(Hasher.md5().add(key).finish(), Checksums.decode(md5, 16))) {
      throw S3Error.INVALID_ARGUMENT.because("The MD5 does not match the customer's key.");
    }
    return new CustomerKey(key, md5);
  }

  String md5() {
    return md5;
  }

  byte[] derive(ByteString salt, String purpose, int lengthBytes) {
    HKDFBytesGenerator hkdf = new HKDFBytesGenerator(new SHA256Digest());
    hkdf.init(
        new HKDFParameters(
            key, salt.toByteArray(), ("sealgate sse-c v1 " + purpose).getBytes(UTF_8)));
    byte[] derived = new byte[lengthBytes];
    hkdf.generateBytes(derived, 0, lengthBytes);
    return derived;
  }
}
