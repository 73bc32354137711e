package io.sealgate.gateway.s3.checksum;

import static java.util.Objects.requireNonNull;

import io.sealgate.contract.Checksum;
import io.sealgate.contract.Part;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import java.math.BigInteger;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checksum of an object that is made of parts, found without reading them. */
public final class MultipartChecksums {
  private MultipartChecksums() {}

  /** An algorithm and type with no value yet, as an open upload holds them. */
  public static Checksum plan(@Nullable ChecksumAlgorithm algorithm, @Nullable String type)
      throws S3Exception {
    if (algorithm == null) {
      if (type != null) {
        throw S3Error.INVALID_REQUEST.because("x-amz-checksum-type needs an algorithm.");
      }
      return Checksums.NONE;
    }
    boolean mayBeComposite = algorithm != ChecksumAlgorithm.CRC64NVME;
    boolean composite = type == null ? mayBeComposite : type.equalsIgnoreCase("COMPOSITE");
    boolean possible =
        composite
            ? mayBeComposite
            : algorithm.crc() != null && (type == null || type.equalsIgnoreCase("FULL_OBJECT"));
    if (!possible) {
      throw S3Error.INVALID_REQUEST.because(algorithm + " cannot have that checksum type.");
    }
    return Checksum.newBuilder().setAlgorithm(algorithm.name()).setComposite(composite).build();
  }

  /** The object's checksum, held to whatever the completing request says that it is. */
  public static Checksum complete(Checksum planned, List<Part> parts, S3Request request)
      throws S3Exception {
    ChecksumAlgorithm claimed = Checksums.inHeaders(request);
    String type = request.header("x-amz-checksum-type");
    Checksum plan =
        planned.getAlgorithm().isEmpty() && claimed != null ? plan(claimed, type) : planned;
    if (plan.getAlgorithm().isEmpty()) {
      return Checksums.NONE;
    }
    if ((type != null && !type.equalsIgnoreCase(Checksums.type(plan)))
        || (claimed != null && !claimed.name().equals(plan.getAlgorithm()))) {
      throw S3Error.INVALID_REQUEST.because(
          "The upload was started with a %s %s checksum."
              .formatted(Checksums.type(plan), plan.getAlgorithm()));
    }
    Checksum actual = combine(plan, parts);
    if (claimed != null) {
      String value = requireNonNull(request.header(claimed.header()));
      // Some clients leave the number of parts off a composite value.
      if (!actual.getValue().equals(value)
          && !actual.getValue().equals(value + '-' + parts.size())) {
        throw S3Error.BAD_DIGEST.because("The " + claimed + " does not match the parts.");
      }
    }
    return actual;
  }

  static Checksum combine(Checksum plan, List<Part> parts) throws S3Exception {
    ChecksumAlgorithm algorithm = ChecksumAlgorithm.valueOf(plan.getAlgorithm());
    if (plan.getComposite()) {
      Hasher hasher = algorithm.newHasher();
      for (Part part : parts) {
        hasher.add(valueOf(part, algorithm));
      }
      String value = algorithm.checksum(hasher.finish()).getValue() + '-' + parts.size();
      return plan.toBuilder().setValue(value).build();
    }
    Crc crc = requireNonNull(algorithm.crc());
    long whole = 0;
    for (Part part : parts) {
      long next = new BigInteger(1, valueOf(part, algorithm)).longValue();
      whole = crc.concatenate(whole, next, part.getSizeBytes());
    }
    return algorithm.checksum(crc.toBytes(whole));
  }

  private static byte[] valueOf(Part part, ChecksumAlgorithm algorithm) throws S3Exception {
    if (!part.getChecksum().getAlgorithm().equals(algorithm.name())) {
      throw S3Error.INVALID_REQUEST.because(
          "Part " + part.getNumber() + " was uploaded without a " + algorithm + ".");
    }
    return Base64.getDecoder().decode(part.getChecksum().getValue());
  }
}
