package io.sealgate.gateway.s3.checksum;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** CRC-64/NVME, sixteen bytes at a step. The JDK has none. */
final class Crc64Nvme implements Hasher {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** At {@code 256 * n + b}: what the byte {@code b} leaves after {@code n} more zero bytes. */
  private static final long[] TABLE = table();

  private long state = -1;

  @Override
  public void update(byte[] bytes, int offset, int length) {
    long crc = state;
    int position = offset;
    int end = offset + length;
    for (; end - position >= 16; position += 16) {
      crc =
          slice((long) LONGS.get(bytes, position + 8), 0)
              ^ slice(crc ^ (long) LONGS.get(bytes, position), 8 * 256);
    }
    for (; position < end; position++) {
      crc = TABLE[(int) (crc ^ bytes[position]) & 0xff] ^ (crc >>> 8);
    }
    state = crc;
  }

  @Override
  public byte[] finish() {
    long value = ~state;
    state = -1;
    return Crc.CRC64NVME.toBytes(value);
  }

  private static long slice(long word, int base) {
    int low = (int) word;
    int high = (int) (word >>> 32);
    return ((TABLE[base + 7 * 256 + (low & 0xff)] ^ TABLE[base + 6 * 256 + ((low >>> 8) & 0xff)])
            ^ (TABLE[base + 5 * 256 + ((low >>> 16) & 0xff)]
                ^ TABLE[base + 4 * 256 + (low >>> 24)]))
        ^ ((TABLE[base + 3 * 256 + (high & 0xff)] ^ TABLE[base + 2 * 256 + ((high >>> 8) & 0xff)])
            ^ (TABLE[base + 256 + ((high >>> 16) & 0xff)] ^ TABLE[base + (high >>> 24)]));
  }

  private static long[] table() {
    long[] table = new long[16 * 256];
    for (int i = 0; i < table.length; i++) {
      long crc = i < 256 ? i : table[i - 256];
      for (int bit = 0; bit < 8; bit++) {
        crc = Crc.CRC64NVME.timesX(crc);
      }
      table[i] = crc;
    }
    return table;
  }
}
