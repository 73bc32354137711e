package io.sealgate.lab.replay;

import io.sealgate.engine.seal.Scheme;
import java.util.Arrays;
import java.util.List;

/**
 * One way to run the engine.
 *
 * @param showsStreams whether the policy is told each row's stream, as a live volume never is
 */
public record Setting(
    String scheme,
    Keeping keeping,
    long thresholdRequests,
    boolean writeBack,
    boolean showsStreams) {
  public static final List<String> SCHEMES =
      Arrays.stream(Scheme.values()).map(Scheme::label).toList();
}
