package io.sealgate.engine.plaintext;

/**
 * The plaintext that one volume keeps between requests. Thread-safe.
 *
 * <p>Invariant: a block is handed out only to a caller that names its version, which it has from a
 * verified tree. So nothing has to be forgotten for reads to be right, on any gateway.
 */
public interface KeptBlocks {
  KeptBlocks NONE =
      new KeptBlocks() {
        @Override
        public Use begin(Access access) {
          return Use.NONE;
        }

        @Override
        public void forget(long file, long fromBytes, long toBytes) {}

        @Override
        public void countWaiting(int changeBytes) {}
      };

  /** One request's dealings with kept blocks, each named by its offset in the file. Thread-safe. */
  interface Use {
    Use NONE =
        new Use() {
          @Override
          public boolean keeps(long offsetBytes) {
            return false;
          }

          @Override
          public boolean copy(long offsetBytes, BlockVersion version, byte[] into, int at) {
            return false;
          }

          @Override
          public void offer(
              long offsetBytes, BlockVersion version, byte[] plain, int at, int length) {}
        };

    /** Whether a block that is written may wait in the clear until its phase is recorded. */
    boolean keeps(long offsetBytes);

    /** Copies the whole block out, and returns true, if just that version is kept. */
    boolean copy(long offsetBytes, BlockVersion version, byte[] into, int at);

    /**
     * Shows a block that was verified or sealed, perhaps after the request has ended. It is copied
     * if the policy keeps it. Either way, any other version at that place is wiped.
     */
    void offer(long offsetBytes, BlockVersion version, byte[] plain, int at, int length);
  }

  /** Called once for each request, before its blocks are touched. */
  Use begin(Access access);

  /** Wipes the blocks that overlap a range of any length, which holds other data from now on. */
  void forget(long file, long fromBytes, long toBytes);

  /** Tells of written plaintext that starts (above zero) or stops waiting in a write-back cache. */
  void countWaiting(int changeBytes);
}
