package io.sealgate.advisor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The advisor's answer. Its scheme and block size are the present ones unless it is to change.
 *
 * @param verdict {@code change}, {@code stay} or {@code too-little-traffic}
 * @param gain the share of the engine's time, or of the integrity bytes, that following it saves
 * @param paperRule null until some contents have been sampled
 * @param predictions the best for the goal first; none with too little traffic
 * @param plaintext null with too little traffic
 */
public record Advice(
    String goal,
    String verdict,
    String scheme,
    int blockSizeBytes,
    String reason,
    double gain,
    Choice present,
    @Nullable PaperRule paperRule,
    List<Prediction> predictions,
    @Nullable PlaintextAdvice plaintext) {
  public static final String CHANGE = "change";
  public static final String STAY = "stay";
  public static final String TOO_LITTLE_TRAFFIC = "too-little-traffic";

  public Choice choice() {
    return new Choice(scheme, blockSizeBytes);
  }
}
