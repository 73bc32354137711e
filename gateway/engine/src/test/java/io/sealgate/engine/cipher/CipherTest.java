package io.sealgate.engine.cipher;

import static io.sealgate.engine.Samples.counting;
import static io.sealgate.engine.Samples.noise;
import static io.sealgate.engine.Samples.sha256;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class CipherTest {
  private static final byte[] TWEAK = counting(12);
  private static final byte[] BLOCK = counting(4096);

  @Test
  void xtsKeepsItsKnownAnswerAt4KiB() throws Exception {
    byte[] sealed = new byte[4096];
    new Xts(counting(64)).encrypt(TWEAK, BLOCK, 0, 4096, sealed, 0);
    assertThat(sha256(sealed))
        .isEqualTo("60e2a7ea4814a52927c6ae2aa898d4606b23ef3012fd3c7675475d9efd2312e1");
  }

  @Test
  void eme2KeepsItsKnownAnswerAt4KiB() throws Exception {
    byte[] sealed = new byte[4096];
    new Eme2(counting(64)).encrypt(TWEAK, BLOCK, 0, 4096, sealed, 0);
    assertThat(sha256(sealed))
        .isEqualTo("de9dd0cefa1da3852e2051f452653c9bd71899642d92ed027631a4b84abe052f");
  }

  @Test
  void oneChangedBitScramblesEveryAesBlockUnderEme2() {
    Eme2 eme2 = new Eme2(counting(64));
    byte[] plain = new byte[65_536];
    byte[] sealed = new byte[plain.length];
    eme2.encrypt(TWEAK, plain, 0, plain.length, sealed, 0);
    for (int at : new int[] {0, 16, 2047, 2048, 4096, 65_535}) {
      byte[] changed = sealed.clone();
      changed[at] ^= 1;
      byte[] opened = new byte[plain.length];
      eme2.decrypt(TWEAK, changed, 0, plain.length, opened, 0);
      for (int block = 0; block < plain.length; block += 16) {
        assertThat(Word.read(opened, block)).isNotEqualTo(Word.ZERO);
      }
    }
  }

  @Test
  void uncheckedDecryptionUndoesGcm() {
    Gcm gcm = new Gcm(counting(32));
    byte[] plain = noise(1001, 1);
    byte[] sealed = new byte[plain.length + Gcm.TAG_BYTES];
    byte[] opened = new byte[plain.length];
    gcm.seal(TWEAK, plain, 0, plain.length, sealed, 0);
    gcm.decryptUnchecked(TWEAK, sealed, 0, plain.length, opened, 0);
    assertThat(opened).isEqualTo(plain);
  }

  @Test
  void scratchArraysAreWipedOnReturn() {
    byte[] lent;
    try (Scratch scratch = Scratch.borrow(5000)) {
      lent = scratch.bytes();
      Arrays.fill(lent, 0, 5000, (byte) 7);
    }
    assertThat(lent).containsOnly(0);
  }
}
