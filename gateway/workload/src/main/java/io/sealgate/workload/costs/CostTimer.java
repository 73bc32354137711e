package io.sealgate.workload.costs;

import io.sealgate.contract.BlockCosts;
import io.sealgate.contract.Costs;
import io.sealgate.contract.SchemeCosts;
import io.sealgate.engine.cipher.Gcm;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.HashLabel;
import io.sealgate.engine.seal.PageSealer;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.seal.VolumeKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Times the real sealers on made-up blocks. It keeps each step's best time, so every further
 * measurement can only be nearer the truth. Not thread-safe.
 */
public final class CostTimer {
  /** The JDK uses the processor's AES and SHA only in code that has run about this often. */
  private static final int WARM_UP_CALLS = 8000;

  private static final int WARM_UP_SLICE = 100;

  /** Times count as settled after this many rounds in which none fell by a tenth. */
  private static final int QUIET_ROUNDS = 8;

  private static final double NOTABLY_FASTER = 0.9;
  private static final int PAGE_BYTES = 4096;
  private static final int MAP_ENTRIES = 1024;

  // Seals nothing but the samples, so it need not be secret.
  private final VolumeKey key = new VolumeKey(new UUID(0, 0), new byte[32]);
  private final byte[] text = Samples.text();
  private final byte[] noise = Samples.noise();
  private final List<Step> steps = new ArrayList<>();
  private final List<Step> warmUpSteps = new ArrayList<>();
  private final List<Supplier<SchemeCosts>> schemes = new ArrayList<>();
  private final Step emptyPage = small(sealPage(0));
  private final Step fullPage = small(sealPage(PAGE_BYTES));
  private final Step copy = small(() -> keep(Arrays.copyOf(noise, BlockSize.KIB_16.bytes())));
  private final Step fillMap = new Step(this::fillMap);
  private final long blobBytes;
  private int warmUpCalls;

  // Written so that the compiler cannot drop the work whose result it is.
  @SuppressWarnings("UnusedVariable")
  private volatile Object lastResult = this;

  /** The backend's {@code blobBytes} is only passed on. */
  public CostTimer(long blobBytes) {
    this.blobBytes = blobBytes;
    steps.add(fillMap);
    for (Scheme scheme : Scheme.values()) {
      schemes.add(addScheme(scheme));
    }
  }

  /**
   * Works until the times have settled: two or three seconds at first, a fraction of one later. At
   * the limit, or if the thread is interrupted, it settles for one more round.
   */
  public Costs measure(Duration limit) {
    long endNanos = System.nanoTime() + limit.toNanos();
    if (warmUpCalls == 0 && mayGoOn(endNanos)) {
      Gcm.warmUp();
    }
    for (; warmUpCalls < WARM_UP_CALLS && mayGoOn(endNanos); warmUpCalls += WARM_UP_SLICE) {
      warmUpSteps.forEach(step -> step.repeat(WARM_UP_SLICE));
    }
    int quietRounds = 0;
    do {
      quietRounds = timeRound() < NOTABLY_FASTER ? 0 : quietRounds + 1;
    } while (quietRounds < QUIET_ROUNDS && mayGoOn(endNanos));
    return Costs.newBuilder()
        .addAllSchemes(schemes.stream().map(Supplier::get).toList())
        .setPageNanos(emptyPage.nanos())
        .setPageNanosPerByte(Math.max(0, fullPage.nanos() - emptyPage.nanos()) / PAGE_BYTES)
        .setCopyNanosPerByte(copy.nanos() / BlockSize.KIB_16.bytes())
        .setEntryNanos(fillMap.nanos() / MAP_ENTRIES)
        .setBlobBytes(blobBytes)
        .build();
  }

  private double timeRound() {
    return steps.stream().mapToDouble(Step::time).min().orElseThrow();
  }

  private static boolean mayGoOn(long endNanos) {
    return System.nanoTime() - endNanos < 0 && !Thread.currentThread().isInterrupted();
  }

  private Supplier<SchemeCosts> addScheme(Scheme scheme) {
    Step start = small(() -> keep(sealer(scheme, BlockSize.KIB_4)));
    List<Supplier<BlockCosts>> sizes =
        Arrays.stream(BlockSize.values()).map(size -> addBlocks(scheme, size)).toList();
    return () ->
        SchemeCosts.newBuilder()
            .setScheme(scheme.label())
            .setStartNanos(start.nanos())
            .addAllByBlockSize(sizes.stream().map(Supplier::get).toList())
            .build();
  }

  private Supplier<BlockCosts> addBlocks(Scheme scheme, BlockSize size) {
    BlockSteps ofText = addBlocks(scheme, size, text);
    BlockSteps ofNoise =
        scheme == Scheme.ENTROPY || scheme == Scheme.COMPRESS
            ? addBlocks(scheme, size, noise)
            : ofText;
    BlockSteps ofBoth =
        scheme == Scheme.COMPRESS
            ? addBlocks(scheme, size, Samples.textAfterNoise(size.bytes()))
            : ofText;
    if (size == BlockSize.KIB_4) {
      warmUpSteps.addAll((scheme == Scheme.ENTROPY ? ofNoise : ofText).steps());
    }
    return () ->
        BlockCosts.newBuilder()
            .setText(ofText.costs())
            .setNoise(ofNoise.costs())
            .setBarelyCompressible(ofBoth.costs())
            .build();
  }

  private BlockSteps addBlocks(Scheme scheme, BlockSize size, byte[] samples) {
    BlockSteps blocks = new BlockSteps(sealer(scheme, size), size.bytes(), samples);
    steps.addAll(blocks.steps());
    return blocks;
  }

  private BlockSealer sealer(Scheme scheme, BlockSize size) {
    return BlockSealer.of(key, new Epoch(scheme, size, key.version(), 0, 0));
  }

  /** A step that is quick enough to be warmed up by itself. */
  private Step small(Runnable work) {
    Step step = new Step(work);
    steps.add(step);
    warmUpSteps.add(step);
    return step;
  }

  private Runnable sealPage(int bytes) {
    SealingPolicy policy = new SealingPolicy(key, Scheme.MERKLE, BlockSize.KIB_4);
    byte[] page = new byte[bytes];
    return () -> {
      byte[] sealed = new PageSealer(policy).seal(page);
      keep(HashLabel.NODE.hash(sealed, 0, sealed.length));
    };
  }

  private void fillMap() {
    SplittableRandom places = new SplittableRandom();
    TreeMap<Long, Object> map = new TreeMap<>();
    for (int i = 0; i < MAP_ENTRIES; i++) {
      map.put(places.nextLong(), this);
    }
    keep(map);
  }

  private void keep(Object result) {
    lastResult = result;
  }
}
