package io.sealgate.lab.replay;

import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.plaintext.Access;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.LocalVolume;
import io.sealgate.lab.trace.Operation;
import io.sealgate.lab.trace.Request;
import java.io.IOException;
import java.util.concurrent.atomic.LongAdder;

/** A block volume of the real engine, which lasts until that engine is closed. */
final class SealedDisk implements Disk {
  private final KeptBlocks kept;
  private final boolean showsStreams;
  private final LongAdder pageBytes = new LongAdder();
  private final LocalVolume volume;
  private KeptBlocks.Use use = KeptBlocks.Use.NONE;

  SealedDisk(
      LocalEngine engine, SealingPolicy policy, long sizeBytes, KeptBlocks kept, Setting setting)
      throws IOException {
    this.kept = kept;
    this.showsStreams = setting.showsStreams();
    this.volume =
        engine.attach(policy, sizeBytes, setting.writeBack(), this::count, new OneUseForEachRow());
  }

  @Override
  public void begin(Request request) {
    use =
        kept.begin(
            new Access(
                request.operation() == Operation.WRITE,
                0,
                request.offsetBytes(),
                request.lengthBytes(),
                showsStreams ? request.stream() : 0));
  }

  @Override
  public void read(long offsetBytes, byte[] into, int length) throws IOException {
    volume.device().read(offsetBytes, into, 0, length);
  }

  @Override
  public void write(long offsetBytes, byte[] from, int length) throws IOException {
    volume.device().write(offsetBytes, from, 0, length);
  }

  @Override
  public void trim(Request request) throws IOException {
    use = KeptBlocks.Use.NONE;
    volume.device().trim(request.offsetBytes(), request.lengthBytes());
  }

  @Override
  public void flush() throws IOException {
    volume.device().flush();
  }

  /** Brings the tree up to date, and returns the integrity bytes that it then has. */
  long settle() throws IOException {
    volume.device().settle();
    return volume.usage().integrityBytes();
  }

  /** The pages and deltas that were fetched or stored since the last call. */
  long drainPageBytes() {
    return pageBytes.sumThenReset();
  }

  private void count(PageMeter.Traffic traffic, int storedBytes) {
    if (traffic != PageMeter.Traffic.FROM_MEMORY) {
      pageBytes.add(storedBytes);
    }
  }

  /** The engine knows no streams, and would count each piece of a long row as a request. */
  private final class OneUseForEachRow implements KeptBlocks {
    @Override
    public Use begin(Access piece) {
      return use;
    }

    @Override
    public void forget(long file, long fromBytes, long toBytes) {
      kept.forget(file, fromBytes, toBytes);
    }
  }
}
