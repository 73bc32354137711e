package io.sealgate.metadata.testing;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;

/** One PostgreSQL and one deployment for all tests that need no restart. */
public final class Shared {
  public static final PrivatePostgres POSTGRES;
  public static final Site SITE;
  public static final RunningService SERVICE;

  static {
    try {
      POSTGRES = new PrivatePostgres();
      Runtime.getRuntime().addShutdownHook(new Thread(Shared::close));
      SITE = new Site(POSTGRES);
      SERVICE = new RunningService(SITE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Shared() {}

  /** Lets the grace period pass for every blob that has lost its last reference. */
  public static void passGrace() {
    SITE.sql()
        .sql("UPDATE blobs SET unreferenced_at = unreferenced_at - interval '61 min'")
        .update();
  }

  /** All that can be freed once deleted volumes are emptied and the grace period has passed. */
  public static Set<ByteString> freedAfterGrace() {
    Set<ByteString> freed = new HashSet<>(SERVICE.collectGarbage());
    passGrace();
    freed.addAll(SERVICE.collectGarbage());
    return freed;
  }

  private static void close() {
    try {
      POSTGRES.close();
      SITE.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
