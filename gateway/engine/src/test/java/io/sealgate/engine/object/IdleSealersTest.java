package io.sealgate.engine.object;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.VolumeKey;
import java.io.IOException;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class IdleSealersTest {
  private static final VolumeKey KEY = new VolumeKey(new UUID(1, 2), new byte[32]);
  private static final Epoch EPOCH =
      new Epoch(Scheme.MERKLE, BlockSize.KIB_64, KEY.version(), 3, 4);

  private final IdleSealers sealers = new IdleSealers(1 << 20);

  @Test
  void aSealerIsLentAgainButNeverTwiceAtOnce() throws IOException {
    BlockSealer first = used(EPOCH);

    try (IdleSealers.Loan again = sealers.borrow(version -> KEY, EPOCH)) {
      assertThat(again.sealer()).isSameAs(first);
      assertThat(used(EPOCH)).isNotSameAs(first);
    }
  }

  @Test
  void anotherEpochGetsAnotherSealer() throws IOException {
    assertThat(used(EPOCH))
        .isNotSameAs(used(new Epoch(Scheme.MERKLE, BlockSize.KIB_64, KEY.version(), 3, 5)));
  }

  @Test
  void aReadWithoutTheKeyGetsNoSealer() throws IOException {
    used(EPOCH);
    Keyring empty =
        version -> {
          throw new IOException("no such key");
        };

    assertThatThrownBy(() -> sealers.borrow(empty, EPOCH)).hasMessage("no such key");
  }

  private BlockSealer used(Epoch epoch) throws IOException {
    try (IdleSealers.Loan loan = sealers.borrow(version -> KEY, epoch)) {
      return loan.sealer();
    }
  }
}
