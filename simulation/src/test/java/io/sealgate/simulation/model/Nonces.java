package io.sealgate.simulation.model;

import com.google.protobuf.ByteString;
import io.sealgate.simulation.machine.Scheduler;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;

/** Sees each use of a cipher by any gateway, whether or not the result is ever stored. */
public final class Nonces {
  private record Use(String cipher, ByteString key, ByteString nonce) {}

  private static final Set<Use> USES = new HashSet<>();
  private static Chronicle chronicle;

  private Nonces() {}

  /** Forgets the last seed, whose keys have gone with it. */
  public static void watch(Chronicle next) {
    USES.clear();
    chronicle = next;
  }

  public static void spend(String cipher, byte[] key, byte[] nonce) {
    chronicle.count(Effect.NONCE_CHECKED);
    if (!USES.add(new Use(cipher, ByteString.copyFrom(key), ByteString.copyFrom(nonce)))) {
      Scheduler.current()
          .fail(
              new Violation(
                  Violation.Kind.REUSED_NONCE,
                  cipher + " sealed twice under " + HexFormat.of().formatHex(nonce)));
    }
  }
}
