package io.sealgate.advisor;

import io.sealgate.contract.Costs;
import io.sealgate.contract.Workload;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ranks every scheme and block size for a volume, and picks one. */
public final class Advisor {
  /** Less says too little of what the volume will be used for. */
  static final long ENOUGH_BYTES = 64L << 20;

  /** A smaller gain may be no gain at all. */
  static final double ERROR = 0.05;

  /** Choices this near the best are told apart by other things than the goal. */
  private static final double TIE = 0.02;

  private final Prices prices;

  public Advisor(Costs costs) {
    this.prices = new Prices(costs);
  }

  /** Whether every scheme was timed at every block size. */
  public static boolean canUse(Costs costs) {
    return new Prices(costs).areComplete();
  }

  /** If not, {@link #adviseToWait} is all that can be said, and no costs are needed. */
  public static boolean hasAnythingToSay(Workload workload) {
    return workload.getWrites().getBytes() >= ENOUGH_BYTES
        || workload.getReuse().getUsedBytes() >= ENOUGH_BYTES;
  }

  public static Advice adviseToWait(Situation situation, Goal goal) {
    return tooLittleTraffic(situation, goal, null);
  }

  /** For a volume in use, whose traffic so far has to stand for what is to come. */
  public Advice advise(Situation situation, Goal goal) {
    if (situation.workload().getWrites().getBytes() >= ENOUGH_BYTES) {
      return adviseOnAnyAmount(situation, goal);
    }
    return hasAnythingToSay(situation.workload())
        ? tooLittleTraffic(situation, goal, plaintext(situation, modelOf(situation)))
        : adviseToWait(situation, goal);
  }

  /** For data that is all at hand, however little it is. */
  public Advice adviseOnAnyAmount(Situation situation, Goal goal) {
    Model model = modelOf(situation);
    Goal other = goal == Goal.SPEED ? Goal.SPACE : Goal.SPEED;
    List<Prediction> ranked =
        Choice.ALL.stream()
            .map(choice -> predict(model, choice, situation.workload()))
            .sorted(Comparator.comparingDouble(goal::costOf).thenComparingDouble(other::costOf))
            .toList();
    Prediction present =
        ranked.stream().filter(p -> p.choice().equals(situation.present())).findAny().orElseThrow();
    double least = goal.costOf(ranked.getFirst());
    Prediction best =
        ranked.stream()
            .filter(each -> goal.costOf(each) <= (1 + TIE) * least)
            .min(
                Comparator.comparing(
                        (Prediction each) -> each.choice().traits().dependsOnContents())
                    .thenComparingDouble(Prediction::engineSeconds))
            .orElseThrow();
    double gain = 1 - goal.costOf(best) / Math.max(Double.MIN_NORMAL, goal.costOf(present));
    boolean change = goal.costOf(present) > 0 && gain > ERROR;
    Reasons reasons = new Reasons(goal, present, best);
    Prediction advised = change ? best : present;
    return new Advice(
        goal.label(),
        change ? Advice.CHANGE : Advice.STAY,
        advised.scheme(),
        advised.blockSizeBytes(),
        change ? reasons.toChange() : reasons.toStay(),
        change ? gain : 0,
        situation.present(),
        PaperRule.of(situation.workload()).orElse(null),
        ranked,
        plaintext(situation, model));
  }

  private Model modelOf(Situation situation) {
    return Model.of(situation, prices.costs().getBlobBytes());
  }

  private Prediction predict(Model model, Choice choice, Workload workload) {
    Model.Outcome outcome = model.predict(choice, prices);
    double seconds = (outcome.readNanos() + outcome.writeNanos()) / 1e9;
    double bytes = workload.getReads().getBytes() + workload.getWrites().getBytes();
    double blocks =
        choice.in(workload.getReads().getBlocksByBlockSizeList())
            + choice.in(workload.getWrites().getBlocksByBlockSizeList());
    return new Prediction(
        choice.scheme(),
        choice.blockSizeBytes(),
        seconds,
        seconds == 0 ? 0 : Math.round(bytes / seconds),
        outcome.pageTrafficBytes() / Math.max(1, blocks),
        Math.round(outcome.integrityBytes()),
        Math.round(outcome.blockBytes() + outcome.integrityBytes()));
  }

  private @Nullable PlaintextAdvice plaintext(Situation situation, Model model) {
    return situation.workload().getReuse().getUsedBytes() < ENOUGH_BYTES
        ? null
        : PlaintextAdvice.from(
            ReuseCurve.of(situation, model.predict(situation.present(), prices), prices));
  }

  private static Advice tooLittleTraffic(
      Situation situation, Goal goal, @Nullable PlaintextAdvice plaintext) {
    return new Advice(
        goal.label(),
        Advice.TOO_LITTLE_TRAFFIC,
        situation.present().scheme(),
        situation.present().blockSizeBytes(),
        Reasons.toWait(situation),
        0,
        situation.present(),
        PaperRule.of(situation.workload()).orElse(null),
        List.of(),
        plaintext);
  }
}
