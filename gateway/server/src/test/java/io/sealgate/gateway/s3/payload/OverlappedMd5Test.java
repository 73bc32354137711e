package io.sealgate.gateway.s3.payload;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class OverlappedMd5Test {
  @Property(seed = "12", tries = 20)
  void equalsAPlainMd5HoweverTheContentIsCut(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    byte[] content = new byte[random.nextInt(4 << 20)];
    random.nextBytes(content);
    try (OverlappedMd5 md5 = new OverlappedMd5()) {
      for (int offset = 0; offset < content.length; ) {
        int length = Math.min(content.length - offset, random.nextInt(600_000));
        md5.update(content, offset, length);
        offset += length;
      }
      assertThat(md5.finishHex())
          .isEqualTo(HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(content)));
    }
  }
}
