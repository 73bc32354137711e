package io.sealgate.advisor;

import io.sealgate.contract.BlockCosts;
import io.sealgate.contract.Costs;
import io.sealgate.contract.SchemeCosts;
import io.sealgate.contract.StepCosts;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** A gateway's costs, as the models ask for them. All are in nanoseconds. */
record Prices(Costs costs) {
  boolean areComplete() {
    return costs.getBlobBytes() > 0
        && Arrays.stream(Scheme.values()).allMatch(scheme -> find(scheme).isPresent());
  }

  double seal(Choice choice, Blend blend) {
    return whole(choice, blend, StepCosts::getSealNanos);
  }

  double open(Choice choice, Blend blend) {
    return whole(choice, blend, StepCosts::getOpenNanos);
  }

  double sealShort(Choice choice, double blocks, double bytes) {
    return partial(choice, blocks, bytes, StepCosts::getSealNanos);
  }

  double openShort(Choice choice, double blocks, double bytes) {
    return partial(choice, blocks, bytes, StepCosts::getOpenNanos);
  }

  /** Deriving an epoch's block keys. */
  double start(Choice choice) {
    return of(choice.traits()).getStartNanos();
  }

  /** Pages that each need their key derived. */
  double pages(double count, double bytes) {
    return count * costs.getPageNanos() + bytes * costs.getPageNanosPerByte();
  }

  double copy(double bytes) {
    return bytes * costs.getCopyNanosPerByte();
  }

  double bookkeeping(double entries) {
    return entries * costs.getEntryNanos();
  }

  private double whole(Choice choice, Blend blend, ToDoubleFunction<StepCosts> step) {
    BlockCosts block = of(choice.traits()).getByBlockSize(choice.sizeIndex());
    return blend.withLeaf() * step.applyAsDouble(block.getNoise())
        + blend.barelyCompressible() * step.applyAsDouble(block.getBarelyCompressible())
        + (1 - blend.withLeaf() - blend.barelyCompressible()) * step.applyAsDouble(block.getText());
  }

  /** A short block goes through GCM, and is hashed too under XTS. Its cost is linear in length. */
  private double partial(
      Choice choice, double blocks, double bytes, ToDoubleFunction<StepCosts> step) {
    SchemeCosts scheme = of(choice.traits().dependsOnContents() ? Scheme.MERKLE : choice.traits());
    int smallBytes = Choice.BLOCK_SIZES.getFirst();
    double small = step.applyAsDouble(scheme.getByBlockSizeList().getFirst().getNoise());
    double large = step.applyAsDouble(scheme.getByBlockSizeList().getLast().getNoise());
    double perByte = (large - small) / (Choice.BLOCK_SIZES.getLast() - smallBytes);
    return blocks * Math.max(0, small - perByte * smallBytes) + bytes * perByte;
  }

  private SchemeCosts of(Scheme scheme) {
    return find(scheme)
        .orElseThrow(() -> new IllegalArgumentException(scheme.label() + " has not been timed"));
  }

  private Optional<SchemeCosts> find(Scheme scheme) {
    return costs.getSchemesList().stream()
        .filter(each -> each.getScheme().equals(scheme.label()))
        .filter(each -> each.getByBlockSizeCount() == Choice.BLOCK_SIZES.size())
        .findFirst();
  }
}
