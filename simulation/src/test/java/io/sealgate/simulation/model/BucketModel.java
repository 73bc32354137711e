package io.sealgate.simulation.model;

import com.google.protobuf.ByteString;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What each key of the bucket may hold. */
public final class BucketModel {
  /** Few, so that requests meet. */
  public static final List<String> KEYS = List.of("a", "b", "c", "d", "e");

  /** An object. Its ETag names its bytes. */
  public record Body(String etag, ByteString bytes) {
    public static final Body ABSENT = new Body("", ByteString.EMPTY);
  }

  private final Map<String, Register<Body>> byKey = new TreeMap<>();

  public BucketModel() {
    KEYS.forEach(key -> byKey.put(key, new Register<>("object " + key, Body.ABSENT)));
  }

  public Register<Body> at(String key) {
    return byKey.get(key);
  }

  /** What the catalog may hold at this instant, by key. */
  public Map<String, List<Body>> durable() {
    Map<String, List<Body>> bodies = new TreeMap<>();
    byKey.forEach((key, register) -> bodies.put(key, register.valuesSince(Moment.now())));
    return bodies;
  }
}
