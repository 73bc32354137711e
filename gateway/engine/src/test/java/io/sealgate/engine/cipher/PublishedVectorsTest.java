package io.sealgate.engine.cipher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The IEEE 1619 and EME2 known answers from Brian Gladman's "modes", which are not ours to ship.
 */
@EnabledIfEnvironmentVariable(named = "SEALGATE_VECTORS", matches = ".+")
class PublishedVectorsTest {
  private static final HexFormat HEX = HexFormat.of();

  @Test
  void xtsMatchesEveryVectorOfWholeBlocksAndRefusesTheRest() throws IOException {
    int matched = 0;
    for (Map<String, String> vector : read("xts.1.txt")) {
      Xts xts = new Xts(HEX.parseHex(vector.get("EKY") + vector.get("TKY")));
      byte[] tweak = HEX.parseHex(vector.get("LBA").equals("0") ? "00" : vector.get("LBA"));
      byte[] plain = HEX.parseHex(vector.get("PTX"));
      byte[] sealed = new byte[plain.length];
      if (plain.length % 16 != 0) {
        assertThatIllegalArgumentException()
            .isThrownBy(() -> xts.encrypt(tweak, plain, 0, plain.length, sealed, 0));
        continue;
      }
      byte[] opened = new byte[plain.length];
      xts.encrypt(tweak, plain, 0, plain.length, sealed, 0);
      xts.decrypt(tweak, sealed, 0, plain.length, opened, 0);
      StringBuilder hex = new StringBuilder(HEX.formatHex(sealed));
      if (vector.get("VEC").equals("12")) {
        // The published file lacks the fifth of this ciphertext's sixteen lines.
        hex.delete(4 * 64, 5 * 64);
      }
      assertThat(hex.toString()).as(vector.get("VEC")).isEqualTo(vector.get("CTX"));
      assertThat(opened).isEqualTo(plain);
      matched++;
    }
    assertThat(matched).isEqualTo(15);
  }

  @ParameterizedTest
  @CsvSource({"eme2.4.txt, 3", "eme2.5.txt, 17", "eme2.6.txt, 10"})
  void eme2MatchesEveryVector(String file, int count) throws IOException {
    List<Map<String, String>> vectors = read(file);
    assertThat(vectors).hasSize(count);
    for (Map<String, String> vector : vectors) {
      Eme2 eme2 = new Eme2(HEX.parseHex(vector.get("KEY")));
      byte[] tweak = HEX.parseHex(vector.get("ADT"));
      byte[] plain = HEX.parseHex(vector.get("PTX"));
      byte[] sealed = new byte[plain.length];
      byte[] opened = new byte[plain.length];
      eme2.encrypt(tweak, plain, 0, plain.length, sealed, 0);
      eme2.decrypt(tweak, sealed, 0, plain.length, opened, 0);
      assertThat(HEX.formatHex(sealed)).as(vector.get("VEC")).isEqualTo(vector.get("CTX"));
      assertThat(opened).isEqualTo(plain);
    }
  }

  /** Each line is a three-letter field and its value; lines of one field are joined. */
  private static List<Map<String, String>> read(String file) throws IOException {
    List<Map<String, String>> vectors = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(System.getenv("SEALGATE_VECTORS"), file))) {
      if (line.startsWith("VEC")) {
        vectors.add(new HashMap<>());
      }
      if (!vectors.isEmpty() && line.length() >= 3) {
        vectors.getLast().merge(line.substring(0, 3), line.substring(3).strip(), String::concat);
      }
    }
    return vectors;
  }
}
