package io.sealgate.buckets;

import static io.sealgate.buckets.SettingException.check;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.sealgate.contract.Cors;
import io.sealgate.contract.CorsRule;
import io.sealgate.contract.SettingProblem.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which requests from other sites' pages a bucket admits. */
public final class CorsRules {
  private static final int MOST_RULES = 100;
  private static final int LONGEST_ID = 255;
  private static final Set<String> METHODS = Set.of("GET", "HEAD", "PUT", "POST", "DELETE");
  private static final CharMatcher VISIBLE = CharMatcher.inRange('!', '~');

  private CorsRules() {}

  /** The first rule that admits all three. */
  public static Optional<CorsRule> find(
      Cors cors, String origin, String method, List<String> headers) {
    return cors.getRulesList().stream()
        .filter(rule -> rule.getAllowedMethodsList().contains(method))
        .filter(rule -> anyMatches(rule.getAllowedOriginsList(), origin))
        .filter(rule ->
            headers.stream().allMatch(name -> anyMatches(rule.getAllowedHeadersList(), name)))
        .findFirst();
  }

  private static boolean anyMatches(List<String> patterns, String text) {
    String lower = Ascii.toLowerCase(text);
    return patterns.stream().anyMatch(pattern -> matches(Ascii.toLowerCase(pattern), lower));
  }

  private static boolean matches(String pattern, String text) {
    int star = pattern.indexOf('*');
    return star < 0
        ? pattern.equals(text)
        : text.length() >= pattern.length() - 1
            && text.startsWith(pattern.substring(0, star))
            && text.endsWith(pattern.substring(star + 1));
  }

  static void checkAll(Cors cors) {
    check(
        cors.getRulesCount() >= 1 && cors.getRulesCount() <= MOST_RULES,
        Kind.MALFORMED,
        "There must be 1 to 100 CORS rules.");
    for (CorsRule rule : cors.getRulesList()) {
      check(
          rule.getAllowedOriginsCount() > 0 && rule.getAllowedMethodsCount() > 0,
          Kind.MALFORMED,
          "A CORS rule needs an origin and a method.");
      check(
          METHODS.containsAll(rule.getAllowedMethodsList()),
          Kind.INVALID_REQUEST,
          "A CORS rule's methods must be GET, HEAD, PUT, POST or DELETE.");
      check(
          rule.getId().length() <= LONGEST_ID,
          Kind.INVALID_ARGUMENT,
          "A rule's ID has at most 255 characters.");
      check(
          rule.getMaxAgeSeconds() >= 0,
          Kind.INVALID_ARGUMENT,
          "A CORS rule's age cannot be negative.");
      checkWords(
          rule.getAllowedOriginsList(),
          1,
          "An allowed origin is ASCII without spaces, with at most one *.");
      checkWords(
          rule.getAllowedHeadersList(),
          1,
          "An allowed header is ASCII without spaces, with at most one *.");
      checkWords(
          rule.getExposedHeadersList(), 0, "An exposed header is ASCII without spaces or *.");
    }
  }

  private static void checkWords(List<String> words, int mostStars, String sentence) {
    for (String word : words) {
      check(
          !word.isEmpty()
              && VISIBLE.matchesAllOf(word)
              && CharMatcher.is('*').countIn(word) <= mostStars,
          Kind.INVALID_REQUEST,
          sentence);
    }
  }
}
