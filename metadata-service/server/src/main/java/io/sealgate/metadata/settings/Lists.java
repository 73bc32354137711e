package io.sealgate.metadata.settings;

import io.sealgate.metadata.errors.RequestException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the lists of a request's body. */
final class Lists {
  private Lists() {}

  /** One that is left out is empty. JSON can put a null in any list. */
  static <T> List<T> given(String field, @Nullable List<T> items) {
    if (items == null) {
      return List.of();
    }
    RequestException.checkField(
        field,
        items.stream().allMatch(Objects::nonNull),
        "The list " + field + " cannot hold null.");
    return items;
  }
}
