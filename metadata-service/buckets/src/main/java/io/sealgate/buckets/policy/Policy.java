package io.sealgate.buckets.policy;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A bucket policy, all of which was understood. Immutable. */
public final class Policy {
  /** A denial outweighs every other right. */
  public enum Verdict {
    ALLOWED,
    DENIED,
    SILENT
  }

  public static final Policy NONE = new Policy("", List.of());

  private final String bucket;
  private final List<Statement> statements;

  private Policy(String bucket, List<Statement> statements) {
    this.bucket = bucket;
    this.statements = statements;
  }

  /** Throws a {@link PolicyException} for anything that would not take effect as it is written. */
  public static Policy read(String json, String bucket) {
    return new Policy(bucket, PolicyReader.statements(json, bucket));
  }

  /**
   * Judges one action of a request.
   *
   * @param user null unless the caller is the user whom the policy means by that name
   */
  public Verdict judge(@Nullable String user, Action action, String key, Facts facts) {
    String resource = action.concernsObject() ? bucket + '/' + key : bucket;
    Trial trial = new Trial(facts);
    try {
      List<Statement> applying =
          statements.stream()
              .filter(statement -> statement.applies(user, action, resource, trial))
              .toList();
      return applying.isEmpty()
          ? Verdict.SILENT
          : applying.stream().allMatch(Statement::allows) ? Verdict.ALLOWED : Verdict.DENIED;
    } catch (Trial.TooCostly e) {
      return Verdict.DENIED;
    }
  }

  /** Whether it allows that user the action on any key, under any conditions. */
  public boolean mayAllow(@Nullable String user, Action action) {
    return statements.stream()
        .anyMatch(statement -> statement.allows() && statement.concerns(user, action));
  }

  /** If so, a request cannot be judged without its object. */
  public boolean readsExistingTags() {
    return statements.stream()
        .flatMap(statement -> statement.conditions().stream())
        .anyMatch(condition -> condition.key().key() == ConditionKey.EXISTING_OBJECT_TAG);
  }

  /** Whether it allows anything to people whom it does not name. */
  public boolean isPublic() {
    return statements.stream().anyMatch(Statement::isPublic);
  }

  public Set<String> userNames() {
    return statements.stream()
        .flatMap(statement -> statement.principals().names().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
