package io.sealgate.it.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** The ways in which a request is meant to fail. */
public final class Failures {
  private Failures() {}

  public static void assertRefused(int status, String code, ThrowingCallable request) {
    assertThatThrownBy(request)
        .isInstanceOfSatisfying(S3Exception.class, e -> assertError(e, status, code));
  }

  public static void assertUnavailable(ThrowingCallable request) {
    assertRefused(503, "ServiceUnavailable", request);
  }

  /** The read is refused, or is a true prefix that breaks off. */
  public static void assertFailsVerification(Bucket bucket, String key, byte[] content) {
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    try (InputStream body = bucket.s3().getObject(get -> get.bucket(bucket.name()).key(key))) {
      body.transferTo(received);
      throw new AssertionError(key + " was read to its end, " + received.size() + " bytes");
    } catch (S3Exception e) {
      assertError(e, 500, "IntegrityCheckFailed");
    } catch (IOException e) {
      assertThat(received.size()).as("bytes of %s received", key).isLessThan(content.length);
      assertThat(Arrays.mismatch(received.toByteArray(), content))
          .as("first wrong byte of %s", key)
          .isEqualTo(received.size());
    }
  }

  private static void assertError(S3Exception error, int status, String code) {
    assertThat(error.statusCode() + " " + error.awsErrorDetails().errorCode())
        .as(error.getMessage())
        .isEqualTo(status + " " + code);
  }
}
