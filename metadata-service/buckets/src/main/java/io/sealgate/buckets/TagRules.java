package io.sealgate.buckets;

import static io.sealgate.buckets.SettingException.check;

import io.sealgate.contract.SettingProblem.Kind;
import io.sealgate.contract.TagPair;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The limits of tags. */
public final class TagRules {
  private static final int MOST_ON_OBJECT = 10;
  private static final int MOST_ON_BUCKET = 50;
  private static final int LONGEST_KEY = 128;
  private static final int LONGEST_VALUE = 256;

  private TagRules() {}

  public static void checkForObject(List<TagPair> tags) {
    checkAll(tags, MOST_ON_OBJECT);
  }

  static void checkForBucket(List<TagPair> tags) {
    checkAll(tags, MOST_ON_BUCKET);
  }

  private static void checkAll(List<TagPair> tags, int most) {
    check(tags.size() <= most, Kind.INVALID_TAG, "There can be at most " + most + " tags.");
    Set<String> keys = new HashSet<>();
    for (TagPair tag : tags) {
      String key = tag.getKey();
      check(
          !key.isEmpty() && key.length() <= LONGEST_KEY,
          Kind.INVALID_TAG,
          "A tag's key has 1 to 128 characters.");
      check(
          tag.getValue().length() <= LONGEST_VALUE,
          Kind.INVALID_TAG,
          "A tag's value has at most 256 characters.");
      check(
          (key + tag.getValue()).chars().allMatch(TagRules::isPrintable),
          Kind.INVALID_TAG,
          "A tag cannot hold control characters.");
      check(!key.startsWith("aws:"), Kind.INVALID_TAG, "Tags that start with aws: are reserved.");
      check(keys.add(key), Kind.INVALID_TAG, "Two tags have the key " + key + ".");
    }
  }

  private static boolean isPrintable(int c) {
    return !Character.isISOControl(c) && c < 0xfffe;
  }
}
