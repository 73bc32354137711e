package io.sealgate.gateway.s3.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A secret access key, narrowed to one day and region. Thread-safe. */
final class SigningKey {
  private static final String HMAC = "HmacSHA256";

  /** Only ever cloned, which is cheaper than finding a provider and keying it. */
  private final Mac prototype;

  SigningKey(String secretAccessKey, String scope) {
    byte[] key = ("AWS4" + secretAccessKey).getBytes(UTF_8);
    for (String step : scope.split("/", -1)) {
      key = keyed(key).doFinal(step.getBytes(UTF_8));
    }
    prototype = keyed(key);
  }

  /** Takes the same time wherever the signatures differ. */
  boolean signed(String stringToSign, String signature) {
    try {
      byte[] expected = ((Mac) prototype.clone()).doFinal(stringToSign.getBytes(UTF_8));
      return MessageDigest.isEqual(
          HexFormat.of().formatHex(expected).getBytes(UTF_8), signature.getBytes(UTF_8));
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Mac keyed(byte[] key) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(key, HMAC));
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
