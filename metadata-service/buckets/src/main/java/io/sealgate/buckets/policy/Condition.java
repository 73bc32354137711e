package io.sealgate.buckets.policy;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One key under one operator.
 *
 * @param forAll whether each of the request's values must pass, so that none at all will do
 */
record Condition(
    ConditionKey.Named key,
    List<Comparison> values,
    boolean negated,
    boolean ifExists,
    boolean forAll,
    boolean onAbsence) {
  private static final Pattern OPERATOR =
      Pattern.compile("(ForAllValues:|ForAnyValue:)?(\\w+?)(IfExists)?");
  private static final Pattern NEGATION =
      Pattern.compile("(String|Arn|Numeric|Date|)Not(Equals|EqualsIgnoreCase|Like|IpAddress)");
  private static final Set<ConditionKey> NAMING_CALLERS =
      Set.of(
          ConditionKey.SOURCE_IP,
          ConditionKey.USER_ID,
          ConditionKey.USER_NAME,
          ConditionKey.PRINCIPAL_ARN);

  static Condition of(String operator, String key, List<String> values, boolean variables) {
    Matcher parts = OPERATOR.matcher(operator);
    if (!parts.matches() || (parts.group(2).equals("Null") && !operator.equals("Null"))) {
      throw new PolicyException("The condition operator " + operator + " is not supported.");
    }
    Matcher negation = NEGATION.matcher(parts.group(2));
    boolean negated = negation.matches();
    String plain = negated ? negation.group(1) + negation.group(2) : parts.group(2);
    return new Condition(
        ConditionKey.parse(key),
        values.stream().map(value -> Comparison.of(plain, value, variables)).toList(),
        negated,
        /* ifExists= */ parts.group(3) != null,
        /* forAll= */ parts.group(1) == null ? negated : parts.group(1).equals("ForAllValues:"),
        /* onAbsence= */ operator.equals("Null"));
  }

  boolean holds(Trial trial) {
    List<String> actual = trial.of(key);
    Predicate<String> passes =
        text -> values.stream().anyMatch(value -> value.holds(text, trial)) != negated;
    if (onAbsence) {
      return passes.test(Boolean.toString(actual.isEmpty()));
    }
    return (ifExists && actual.isEmpty())
        || (forAll ? actual.stream().allMatch(passes) : actual.stream().anyMatch(passes));
  }

  /** Whether it leaves only certain users or networks. */
  boolean shutsOutThePublic() {
    return NAMING_CALLERS.contains(key.key())
        && !negated
        && !ifExists
        && !forAll
        && values.stream().allMatch(Comparison::isNarrow);
  }
}
