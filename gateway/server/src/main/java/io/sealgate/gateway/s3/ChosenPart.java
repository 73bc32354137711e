package io.sealgate.gateway.s3;

import io.sealgate.contract.Checksum;
import io.sealgate.contract.Part;
import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.checksum.Hasher;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.XmlElement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** A part as a completion names it. */
record ChosenPart(int number, String etag, List<Checksum> checksums) {
  static List<ChosenPart> parse(byte[] document) throws S3Exception {
    List<ChosenPart> chosen = new ArrayList<>();
    for (XmlElement part : XmlElement.parse(document, "CompleteMultipartUpload").children("Part")) {
      int number = Names.partNumber(part.required("PartNumber").trim());
      if (!chosen.isEmpty() && number <= chosen.getLast().number()) {
        throw S3Error.INVALID_PART_ORDER.because("Parts must be listed by rising number.");
      }
      List<Checksum> checksums = new ArrayList<>();
      for (ChecksumAlgorithm algorithm : ChecksumAlgorithm.ALL) {
        String value = part.optional(algorithm.element());
        if (value != null && !value.isBlank()) {
          checksums.add(
              Checksum.newBuilder().setAlgorithm(algorithm.name()).setValue(value.trim()).build());
        }
      }
      chosen.add(new ChosenPart(number, Texts.unquoted(part.required("ETag")), checksums));
    }
    if (chosen.isEmpty()) {
      throw S3Error.MALFORMED_XML.because("A completion names at least one part.");
    }
    return chosen;
  }

  ChosenPart withoutChecksums() {
    return new ChosenPart(number, etag, List.of());
  }

  boolean describes(Part part) {
    return etag.equalsIgnoreCase(part.getEtag())
        && checksums.stream().allMatch(part.getChecksum()::equals);
  }

  /** The MD5 of the parts' MD5s, then their count. */
  static String etagOf(List<ChosenPart> chosen) throws S3Exception {
    Hasher md5 = Hasher.md5();
    for (ChosenPart part : chosen) {
      try {
        md5.add(HexFormat.of().parseHex(part.etag()));
      } catch (IllegalArgumentException notHex) {
        throw part.invalid();
      }
    }
    return md5.finishHex() + '-' + chosen.size();
  }

  S3Exception invalid() {
    return S3Error.INVALID_PART.because(
        "Part " + number + " was not uploaded, or has another ETag or checksum.");
  }
}
