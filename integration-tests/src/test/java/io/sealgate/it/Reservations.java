package io.sealgate.it;

import io.sealgate.it.harness.Host;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The commands for persistent reservations (SPC-4, 6.15 and 6.16). */
final class Reservations {
  private static final int REGISTER = 0;
  private static final int RESERVE = 1;
  private static final int READ_RESERVATION = 1;
  private static final byte WRITE_EXCLUSIVE = 1;
  private static final byte PERSIST_THROUGH_POWER_LOSS = 1;

  private Reservations() {}

  static void reserveForWriting(Host host, long key) throws IOException {
    change(
        host,
        REGISTER,
        ByteBuffer.allocate(24).putLong(8, key).put(20, PERSIST_THROUGH_POWER_LOSS).array());
    change(host, RESERVE, ByteBuffer.allocate(24).putLong(0, key).array());
  }

  static long holdersKey(Host host) throws IOException {
    byte[] cdb = {0x5e, READ_RESERVATION, 0, 0, 0, 0, 0, 0, 24, 0};
    return ByteBuffer.wrap(host.command(cdb, new byte[0], 24).good()).getLong(8);
  }

  private static void change(Host host, int action, byte[] parameters) throws IOException {
    byte[] cdb = {0x5f, (byte) action, WRITE_EXCLUSIVE, 0, 0, 0, 0, 0, 24, 0};
    host.command(cdb, parameters, 0).good();
  }
}
