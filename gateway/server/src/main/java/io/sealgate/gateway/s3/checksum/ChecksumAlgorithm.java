package io.sealgate.gateway.s3.checksum;

import io.sealgate.contract.Checksum;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The algorithms of the x-amz-checksum headers. The catalog stores these names. */
public enum ChecksumAlgorithm {
  CRC32(4, Crc.CRC32),
  CRC32C(4, Crc.CRC32C),
  CRC64NVME(8, Crc.CRC64NVME),
  SHA1(20, null),
  SHA256(32, null);

  public static final List<ChecksumAlgorithm> ALL = List.of(values());
  public static final String HEADER_PREFIX = "x-amz-checksum-";

  private final int lengthBytes;
  private final @Nullable Crc crc;
  private final String header = HEADER_PREFIX + name().toLowerCase(Locale.ROOT);

  ChecksumAlgorithm(int lengthBytes, @Nullable Crc crc) {
    this.lengthBytes = lengthBytes;
    this.crc = crc;
  }

  /** Returns null for a name that is absent or empty. */
  public static @Nullable ChecksumAlgorithm named(@Nullable String name) throws S3Exception {
    if (name == null || name.isEmpty()) {
      return null;
    }
    for (ChecksumAlgorithm algorithm : ALL) {
      if (algorithm.name().equalsIgnoreCase(name)) {
        return algorithm;
      }
    }
    throw S3Error.NOT_IMPLEMENTED.because(
        "The checksum algorithm must be CRC32, CRC32C, CRC64NVME, SHA1 or SHA256.");
  }

  /** Returns null for any other header. */
  public static @Nullable ChecksumAlgorithm ofHeader(String name) {
    for (ChecksumAlgorithm algorithm : ALL) {
      if (algorithm.header.equalsIgnoreCase(name)) {
        return algorithm;
      }
    }
    return null;
  }

  public String header() {
    return header;
  }

  /** The element that holds a value in XML documents. */
  public String element() {
    return "Checksum" + name();
  }

  public Hasher newHasher() {
    return switch (this) {
      case CRC32 -> Crc.CRC32.hasher(new java.util.zip.CRC32());
      case CRC32C -> Crc.CRC32C.hasher(new java.util.zip.CRC32C());
      case CRC64NVME -> new Crc64Nvme();
      case SHA1 -> Hasher.digest("SHA-1");
      case SHA256 -> Hasher.sha256();
    };
  }

  /** A checksum of the whole content. */
  public Checksum checksum(byte[] value) {
    return Checksum.newBuilder()
        .setAlgorithm(name())
        .setValue(Base64.getEncoder().encodeToString(value))
        .build();
  }

  /** Reads a client's value. */
  public Checksum parse(String base64) throws S3Exception {
    byte[] value = Checksums.decode(base64, lengthBytes);
    if (value == null) {
      throw S3Error.INVALID_REQUEST.because(
          header + " must be " + lengthBytes + " bytes in base64.");
    }
    return checksum(value);
  }

  @Nullable Crc crc() {
    return crc;
  }
}
