package io.sealgate.engine.object;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.Paced;
import io.sealgate.engine.Samples;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PacedReadTest {
  @AutoClose private final Rig rig = new Rig(Scheme.MERKLE, BlockSize.KIB_4, 1 << 20);

  @Test
  void aSinkThatIsAlwaysBehindIsWaitedForAndGetsEveryByte() throws IOException {
    byte[][] parts = {
      Samples.noise(3_000_000, 1), Samples.noise(130_000, 2), Samples.noise(100_000, 3)
    };
    byte[] content = Rig.concat(parts);
    Lagging sink = new Lagging();

    rig.read(rig.store(parts), 777, content.length - 777, sink);

    assertThat(sink.toByteArray()).isEqualTo(Arrays.copyOfRange(content, 777, content.length));
  }

  private static final class Lagging extends ByteArrayOutputStream implements Paced {
    private int caughtUpBytes;

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      super.write(bytes, offset, length);
      assertThat(size() - caughtUpBytes).isLessThanOrEqualTo(MOST_UNASKED_BYTES);
    }

    @Override
    public boolean isBehind() {
      return size() > caughtUpBytes;
    }

    @Override
    public void catchUp() {
      caughtUpBytes = size();
    }
  }
}
