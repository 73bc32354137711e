package io.sealgate.gateway.s3.checksum;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Checksum;
import io.sealgate.contract.Part;
import io.sealgate.gateway.s3.wire.S3Exception;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChecksumAlgorithmTest {
  @ParameterizedTest
  @CsvSource({
    "CRC32, cbf43926",
    "CRC32C, e3069283",
    "CRC64NVME, ae8b14860a799888",
    "SHA1, f7c3bc1d808e04732adf679965ccc34ca7ae3441",
    "SHA256, 15e2b0d3c33891ebb0f1ef609ec419420c20e320ce94c65fbc8c3312448eb225"
  })
  void givesThePublishedCheckValueAndStartsAfresh(ChecksumAlgorithm algorithm, String expected) {
    Hasher hasher = algorithm.newHasher();
    for (int round = 0; round < 2; round++) {
      assertThat(hasher.add("123456789".getBytes(UTF_8)).finishHex()).isEqualTo(expected);
    }
  }

  @Property(seed = "21", tries = 300)
  void crc64EqualsTheBitwiseDefinition(
      @ForAll byte[] content, @ForAll @IntRange(max = 255) int at) {
    long expected = -1;
    for (byte b : content) {
      expected ^= b & 0xff;
      for (int bit = 0; bit < 8; bit++) {
        expected =
            (expected & 1) == 0
                ? expected >>> 1
                : (expected >>> 1) ^ Long.reverse(0xad93d23594c93659L);
      }
    }
    int cut = Math.min(at, content.length);
    Hasher hasher = new Crc64Nvme();
    hasher.update(content, 0, cut);
    hasher.update(content, cut, content.length - cut);
    assertThat(hasher.finishHex()).isEqualTo(HexFormat.of().toHexDigits(~expected));
  }

  @Property(seed = "22", tries = 200)
  void theCrcsOfPartsCombineIntoThatOfTheWhole(
      @ForAll Crc crc, @ForAll @Size(min = 1, max = 6) List<byte[]> pieces) throws S3Exception {
    ChecksumAlgorithm algorithm = ChecksumAlgorithm.valueOf(crc.name());
    Hasher whole = algorithm.newHasher();
    List<Part> parts = new ArrayList<>();
    for (byte[] piece : pieces) {
      whole.add(piece);
      Checksum checksum = algorithm.checksum(algorithm.newHasher().add(piece).finish());
      parts.add(Part.newBuilder().setSizeBytes(piece.length).setChecksum(checksum).build());
    }
    assertThat(MultipartChecksums.combine(MultipartChecksums.plan(algorithm, "FULL_OBJECT"), parts))
        .isEqualTo(algorithm.checksum(whole.finish()));
  }
}
