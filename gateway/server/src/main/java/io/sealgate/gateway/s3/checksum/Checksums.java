package io.sealgate.gateway.s3.checksum;

import io.sealgate.contract.Checksum;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.XmlWriter;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Checksums in requests and replies. The default instance stands for none. */
public final class Checksums {
  public static final Checksum NONE = Checksum.getDefaultInstance();

  private Checksums() {}

  /** The one algorithm that has a value among the headers, if any. */
  public static @Nullable ChecksumAlgorithm inHeaders(S3Request request) throws S3Exception {
    ChecksumAlgorithm found = null;
    for (ChecksumAlgorithm algorithm : ChecksumAlgorithm.ALL) {
      if (request.headers().contains(algorithm.header())) {
        if (found != null) {
          throw S3Error.INVALID_REQUEST.because("A request can carry only one checksum.");
        }
        found = algorithm;
      }
    }
    return found;
  }

  /** Returns null unless the text is base64 for exactly that many bytes. */
  public static byte @Nullable [] decode(String base64, int lengthBytes) {
    try {
      byte[] value = Base64.getDecoder().decode(base64.trim());
      return value.length == lengthBytes ? value : null;
    } catch (IllegalArgumentException notBase64) {
      return null;
    }
  }

  public static String type(Checksum checksum) {
    return checksum.getComposite() ? "COMPOSITE" : "FULL_OBJECT";
  }

  public static Reply addValue(Reply reply, Checksum checksum) {
    return checksum.getValue().isEmpty()
        ? reply
        : reply.with(algorithm(checksum).header(), checksum.getValue());
  }

  public static Reply addValueAndType(Reply reply, Checksum checksum) {
    return checksum.getValue().isEmpty()
        ? reply
        : addValue(reply, checksum).with("x-amz-checksum-type", type(checksum));
  }

  public static XmlWriter addValue(XmlWriter xml, Checksum checksum) {
    return checksum.getValue().isEmpty()
        ? xml
        : xml.add(algorithm(checksum).element(), checksum.getValue());
  }

  public static XmlWriter addValueAndType(XmlWriter xml, Checksum checksum) {
    return checksum.getValue().isEmpty()
        ? xml
        : addValue(xml, checksum).add("ChecksumType", type(checksum));
  }

  private static ChecksumAlgorithm algorithm(Checksum checksum) {
    return ChecksumAlgorithm.valueOf(checksum.getAlgorithm());
  }
}
