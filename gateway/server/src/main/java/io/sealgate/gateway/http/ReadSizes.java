package io.sealgate.gateway.http;

import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;

/** Sizes each read from a socket by the one before, and keeps it small while windows are. */
final class ReadSizes extends DefaultMaxMessagesRecvByteBufAllocator {
  static final int SMALLEST_BYTES = 8 << 10;
  static final int CROWDED_BYTES = 32 << 10;
  static final int LARGEST_BYTES = 256 << 10;

  private final Windows windows;

  ReadSizes(Windows windows) {
    this.windows = windows;
  }

  @Override
  public ExtendedHandle newHandle() {
    return new MaxMessageHandle() {
      private int nextBytes = SMALLEST_BYTES;

      @Override
      public int guess() {
        return nextBytes > CROWDED_BYTES && windows.areCrowded() ? CROWDED_BYTES : nextBytes;
      }

      @Override
      public void lastBytesRead(int bytes) {
        if (bytes > 0) {
          int wanted = bytes == attemptedBytesRead() ? 8 * bytes : 2 * Integer.highestOneBit(bytes);
          nextBytes = Math.clamp(Math.max(wanted, nextBytes / 2), SMALLEST_BYTES, LARGEST_BYTES);
        }
        super.lastBytesRead(bytes);
      }
    };
  }
}
