package io.sealgate.gateway.s3.wire;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request's decoded parameters, in the order sent. A bare name has the empty value. */
public record Query(List<Parameter> parameters) {
  private static final Query EMPTY = new Query(List.of());

  /** One name and value. */
  public record Parameter(String name, String value) {}

  public static Query parse(String raw) throws S3Exception {
    if (raw.isEmpty()) {
      return EMPTY;
    }
    List<Parameter> parameters = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (String pair : Texts.split(raw, '&')) {
      int equals = pair.indexOf('=');
      String name = UriCodec.decodeQuery(equals < 0 ? pair : pair.substring(0, equals));
      // A signature covers the sorted parameters, so it would not settle which of two counts.
      if (!names.add(name)) {
        throw S3Error.INVALID_ARGUMENT.because("The parameter " + name + " is given twice.");
      }
      String value = equals < 0 ? "" : UriCodec.decodeQuery(pair.substring(equals + 1));
      parameters.add(new Parameter(name, value));
    }
    return new Query(parameters);
  }

  public @Nullable String get(String name) {
    for (Parameter parameter : parameters) {
      if (parameter.name().equals(name)) {
        return parameter.value();
      }
    }
    return null;
  }

  public boolean has(String name) {
    return get(name) != null;
  }

  /** Empty if absent. */
  public String text(String name) {
    return requireNonNullElse(get(name), "");
  }

  /** A whole number from 0, lowered to {@code largest}. */
  public int count(String name, int ifAbsent, int largest) throws S3Exception {
    String text = text(name);
    long count = text.isEmpty() ? ifAbsent : Texts.count(text);
    if (count < 0) {
      throw S3Error.INVALID_ARGUMENT.because(name + " must be a whole number, 0 or more.");
    }
    return (int) Math.min(count, largest);
  }
}
