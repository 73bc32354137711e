package io.sealgate.engine.plaintext;

import com.google.common.collect.MapMaker;
import io.sealgate.engine.seal.BlockSize;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One volume's share of a {@link PlaintextMemory}, under a policy that may change at any time. */
public final class VolumePlaintext implements KeptBlocks, AutoCloseable {
  private static final long NO_THRESHOLD = Long.MAX_VALUE;

  /** What a policy comes to. Null stands for keeping nothing. */
  private record Rule(Forecast forecast, long thresholdRequests) {}

  private record Setting(KeepPolicy policy, BlockSize blockSize) {}

  /** What the requests to one file share, until it is replaced or deleted. */
  private static final class FileInUse {
    boolean superseded;
  }

  private final PlaintextMemory memory;
  private final ExposureMeter meter;
  private final Shelf shelf;
  private final WaitingBlocks waiting;

  /** Weak, because requests do not say when they end: an entry goes when none refers to it. */
  private final Map<Long, FileInUse> filesInUse =
      new MapMaker().concurrencyLevel(1).weakValues().makeMap();

  private volatile @Nullable Rule rule;
  private @Nullable Setting setting;
  private long requests;
  private long wipedThrough;
  private boolean closed;

  VolumePlaintext(PlaintextMemory memory) {
    this.memory = memory;
    this.meter = new ExposureMeter(memory.nanoClock);
    this.shelf = new Shelf(memory.slabs, memory.evictionOrder, meter);
    this.waiting = new WaitingBlocks(meter);
  }

  /**
   * Unless both are as they were, wipes all that is kept and starts afresh. Write-back data that
   * waits in the clear is sealed.
   *
   * @param blockSize the unit in which reuse is profiled. Blocks of any size may be kept.
   */
  public void follow(KeepPolicy policy, BlockSize blockSize) {
    Setting wanted = new Setting(policy, blockSize);
    long threshold = policy.thresholdRequests();
    synchronized (memory.lock) {
      if (wanted.equals(setting)) {
        return;
      }
      install(
          switch (policy.mode()) {
            case ALWAYS_SEAL -> null;
            case KEEP -> new Rule(access -> offsetBytes -> true, NO_THRESHOLD);
            case REUSE_SECURITY, REUSE_PERFORMANCE ->
                new Rule(new ReuseProfiler(policy, blockSize), threshold);
          });
      setting = wanted;
    }
    sealWaiting(this::isLapsed);
  }

  /** Starts afresh, and keeps what the forecast expects again for up to the threshold. */
  public void follow(Forecast forecast, long thresholdRequests) {
    synchronized (memory.lock) {
      install(new Rule(forecast, thresholdRequests));
      setting = null;
    }
    sealWaiting(this::isLapsed);
  }

  @Override
  public Use begin(Access access) {
    if (rule == null) {
      return Use.NONE;
    }
    Request request;
    List<Runnable> seals;
    synchronized (memory.lock) {
      Rule present = rule;
      if (present == null) {
        return Use.NONE;
      }
      Stamp stamp = new Stamp(++requests, memory.nanoClock.getAsLong());
      shelf.expire(this::isPastThreshold);
      seals = waiting.seals(this::isPastThreshold);
      request = new Request(access, stamp, present.forecast().expectedAgain(access));
    }
    seals.forEach(Runnable::run);
    return request;
  }

  @Override
  public void forget(long file, long fromBytes, long toBytes) {
    if (rule != null) {
      synchronized (memory.lock) {
        shelf.overlapping(file, fromBytes, toBytes).forEach(shelf::wipe);
        waiting.giveUp(file, fromBytes, toBytes);
      }
    }
  }

  /**
   * Wipes a file that was replaced or deleted, and refuses what requests under way still offer of
   * it.
   *
   * @param successor the write that replaced it, whose blocks stay; otherwise {@link Use#NONE}
   */
  public void supersede(long file, Use successor) {
    if (rule == null) {
      return;
    }
    long spared = successor instanceof Request request ? request.stamp.request() : 0;
    synchronized (memory.lock) {
      FileInUse old = filesInUse.remove(file);
      if (old != null) {
        old.superseded = true;
      }
      for (KeptBlock block : blocksOf(file)) {
        if (block.lastUse.request() != spared) {
          shelf.wipe(block);
        }
      }
    }
  }

  /** Wipes what a write that has failed had offered. */
  public void abandon(Use write) {
    if (write instanceof Request request) {
      synchronized (memory.lock) {
        request.abandoned = true;
        for (KeptBlock block : blocksOf(request.access.file())) {
          if (block.lastUse.request() == request.stamp.request()) {
            shelf.wipe(block);
          }
        }
      }
    }
  }

  /** Wipes every block, and refuses what requests under way still offer. The policy stays. */
  public void wipe() {
    synchronized (memory.lock) {
      install(rule);
    }
    sealWaiting(this::isLapsed);
  }

  public HeldPlaintext held() {
    synchronized (memory.lock) {
      return meter.held();
    }
  }

  /** The exposure since the last call, or since the volume was opened. */
  public PlaintextExposure drainExposure() {
    synchronized (memory.lock) {
      return meter.drain();
    }
  }

  /** How the present policy has sorted the uses of blocks. All zeros unless it is a reuse mode. */
  public Grouping grouping() {
    synchronized (memory.lock) {
      Rule present = rule;
      return present != null && present.forecast() instanceof ReuseProfiler profiler
          ? profiler.grouping()
          : new Grouping(0, 0, 0, 0);
    }
  }

  /** Wipes every block, and keeps none from now on, whatever the policy. */
  @Override
  public void close() {
    synchronized (memory.lock) {
      closed = true;
      install(null);
      memory.volumes.remove(this);
    }
    sealWaiting(this::isLapsed);
  }

  void wipeUnusedSince(long nanos) {
    Predicate<Stamp> idle = lastUse -> expires(rule) && lastUse.nanos() - nanos <= 0;
    // First, since a block that is sealed may go on the shelf.
    sealWaiting(idle);
    synchronized (memory.lock) {
      shelf.expire(idle);
    }
  }

  private void sealWaiting(Predicate<Stamp> tooOld) {
    List<Runnable> seals;
    synchronized (memory.lock) {
      seals = waiting.seals(tooOld);
    }
    seals.forEach(Runnable::run);
  }

  private static boolean expires(@Nullable Rule rule) {
    return rule != null && rule.thresholdRequests() != NO_THRESHOLD;
  }

  private void install(@Nullable Rule next) {
    shelf.reset(expires(next));
    wipedThrough = requests;
    rule = closed ? null : next;
  }

  /** Whether that request is no longer a reason to keep anything. */
  private boolean isLapsed(Stamp use) {
    return use.request() <= wipedThrough || isPastThreshold(use);
  }

  /** Whether more requests than the threshold lie between that one and the latest. */
  private boolean isPastThreshold(Stamp use) {
    return requests - use.request() - 1 > Objects.requireNonNull(rule).thresholdRequests();
  }

  private List<KeptBlock> blocksOf(long file) {
    return shelf.overlapping(file, 0, Long.MAX_VALUE);
  }

  private final class Request implements Use {
    private final Access access;
    private final Stamp stamp;
    private final LongPredicate expectedAgain;
    private final FileInUse file;
    private boolean abandoned;

    Request(Access access, Stamp stamp, LongPredicate expectedAgain) {
      this.access = access;
      this.stamp = stamp;
      this.expectedAgain = expectedAgain;
      this.file = filesInUse.computeIfAbsent(access.file(), id -> new FileInUse());
    }

    @Override
    public @Nullable Waiting letWait(long offsetBytes, int length, Runnable seal) {
      Place place = new Place(access.file(), offsetBytes);
      synchronized (memory.lock) {
        return keeps(offsetBytes) ? new Wait(waiting.add(place, length, seal, stamp)) : null;
      }
    }

    @Override
    public boolean copy(long offsetBytes, BlockVersion version, byte[] into, int at) {
      synchronized (memory.lock) {
        KeptBlock block = shelf.find(new Place(access.file(), offsetBytes), version);
        if (block == null) {
          return false;
        }
        shelf.copy(block, into, at);
        countServed(offsetBytes, block.length);
        decideAgain(block);
        return true;
      }
    }

    @Override
    public void offer(long offsetBytes, BlockVersion version, byte[] plain, int at, int length) {
      Objects.checkFromIndexSize(at, length, plain.length);
      synchronized (memory.lock) {
        for (KeptBlock block :
            shelf.overlapping(access.file(), offsetBytes, offsetBytes + length)) {
          if (block.place.offsetBytes() == offsetBytes && block.version.equals(version)) {
            decideAgain(block);
            return;
          }
          shelf.wipe(block);
        }
        if (length > 0 && keeps(offsetBytes)) {
          Place place = new Place(access.file(), offsetBytes);
          shelf.add(place, version, plain, at, length, access.write(), stamp);
        }
      }
    }

    private boolean keeps(long offsetBytes) {
      return !abandoned && !file.superseded && !isLapsed(stamp) && expectedAgain.test(offsetBytes);
    }

    private void countServed(long offsetBytes, int length) {
      long from = Math.max(offsetBytes, access.offsetBytes());
      long to = Math.min(offsetBytes + length, access.offsetBytes() + access.lengthBytes());
      if (!access.write() && from < to) {
        meter.served(to - from);
      }
    }

    /** The latest request to use a block decides, so its last expected use wipes it at once. */
    private void decideAgain(KeptBlock block) {
      if (block.lastUse.request() >= stamp.request()) {
        return;
      }
      if (keeps(block.place.offsetBytes())) {
        shelf.renew(block, stamp);
      } else {
        shelf.wipe(block);
      }
    }
  }

  private final class Wait implements Waiting {
    private final WaitingBlocks.Block block;

    Wait(WaitingBlocks.Block block) {
      this.block = block;
    }

    @Override
    public boolean readBy(Use use) {
      // A write reads a block only to replace it.
      if (!(use instanceof Request request) || request.access.write()) {
        return true;
      }
      synchronized (memory.lock) {
        request.countServed(block.place.offsetBytes(), block.length);
        if (block.lastUse().request() >= request.stamp.request()) {
          return true;
        }
        boolean kept = request.keeps(block.place.offsetBytes());
        if (kept) {
          waiting.renew(block, request.stamp);
        } else {
          waiting.giveUp(block);
        }
        return kept;
      }
    }

    @Override
    public void sealed(BlockVersion version, byte[] plain) {
      Place place = block.place;
      synchronized (memory.lock) {
        waiting.remove(block);
        if (block.isWanted() && !isLapsed(block.lastUse())) {
          shelf
              .overlapping(place.file(), place.offsetBytes(), place.offsetBytes() + block.length)
              .forEach(shelf::wipe);
          shelf.add(place, version, plain, 0, block.length, /* written= */ true, block.lastUse());
        }
      }
    }

    @Override
    public void dropped() {
      synchronized (memory.lock) {
        waiting.remove(block);
      }
    }
  }
}
