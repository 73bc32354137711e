package io.sealgate.buckets.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A policy's text with its wildcards and variables. What a variable stands for is never a wildcard.
 */
final class Template {
  /** Those that are short, and that a caller cannot choose. */
  private static final Set<ConditionKey> VARIABLES =
      Set.of(
          ConditionKey.USER_NAME,
          ConditionKey.USER_ID,
          ConditionKey.PRINCIPAL_ARN,
          ConditionKey.PRINCIPAL_TYPE,
          ConditionKey.SOURCE_IP);

  private static final int ANY_RUN = -1;
  private static final int ANY_ONE = -2;

  /** Code points and wildcards, and then the variable that follows them, if any. */
  private static final class Piece {
    final int[] symbols;
    final ConditionKey.@Nullable Named variable;

    Piece(IntStream.Builder symbols, ConditionKey.@Nullable Named variable) {
      this.symbols = symbols.build().toArray();
      this.variable = variable;
    }
  }

  private final List<Piece> pieces = new ArrayList<>();

  Template(String text, boolean wildcards, boolean variables) {
    IntStream.Builder symbols = IntStream.builder();
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      if (!variables || !text.startsWith("${", at)) {
        symbols.add(!wildcards ? c : c == '*' ? ANY_RUN : c == '?' ? ANY_ONE : c);
        at += Character.charCount(c);
        continue;
      }
      int end = text.indexOf('}', at);
      if (end < 0) {
        throw new PolicyException("A variable in " + text + " is not closed.");
      }
      String name = text.substring(at + 2, end);
      at = end + 1;
      if (name.length() == 1 && "*?$".contains(name)) {
        symbols.add(name.charAt(0));
      } else {
        pieces.add(new Piece(symbols, variable(name)));
        symbols = IntStream.builder();
      }
    }
    pieces.add(new Piece(symbols, null));
  }

  private static ConditionKey.Named variable(String name) {
    ConditionKey.Named named = ConditionKey.parse(name);
    if (!VARIABLES.contains(named.key())) {
      throw new PolicyException(name + " cannot be used as a variable.");
    }
    return named;
  }

  /** For a text and a template without variables, both from the policy itself. */
  boolean matches(String text) {
    try {
      return matches(text, new Trial(key -> List.of()), /* ignoreCase= */ false);
    } catch (Trial.TooCostly e) {
      return false;
    }
  }

  /** Whether it can match only one text. */
  boolean isFixed() {
    return pieces.size() == 1 && Arrays.stream(pieces.getFirst().symbols).allMatch(c -> c >= 0);
  }

  /** False if the request has no single value for one of its variables. */
  boolean matches(String text, Trial trial, boolean ignoreCase) {
    IntStream.Builder pattern = IntStream.builder();
    for (Piece piece : pieces) {
      Arrays.stream(piece.symbols).forEach(pattern);
      if (piece.variable != null) {
        List<String> values = trial.of(piece.variable);
        if (values.size() != 1) {
          return false;
        }
        values.getFirst().codePoints().forEach(pattern);
      }
    }
    int[] symbols = folded(pattern.build(), ignoreCase);
    trial.spend(symbols.length + text.length());
    return matches(symbols, folded(text.codePoints(), ignoreCase), trial);
  }

  /** Goes back only to the last star, so no pattern takes more than the product of the lengths. */
  private static boolean matches(int[] pattern, int[] text, Trial trial) {
    int p = 0;
    int star = -1;
    int resume = 0;
    for (int t = 0; t < text.length; ) {
      if (p < pattern.length && pattern[p] == ANY_RUN) {
        star = p++;
        resume = t;
      } else if (p < pattern.length && (pattern[p] == ANY_ONE || pattern[p] == text[t])) {
        p++;
        t++;
      } else if (star >= 0) {
        trial.spend(t - resume + 1);
        p = star + 1;
        t = ++resume;
      } else {
        return false;
      }
    }
    return Arrays.stream(pattern, p, pattern.length).allMatch(c -> c == ANY_RUN);
  }

  private static int[] folded(IntStream symbols, boolean ignoreCase) {
    return symbols.map(c -> ignoreCase && c >= 0 ? Character.toLowerCase(c) : c).toArray();
  }
}
