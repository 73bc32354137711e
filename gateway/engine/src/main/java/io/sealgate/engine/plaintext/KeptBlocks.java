package io.sealgate.engine.plaintext;

import org.jspecify.annotations.Nullable;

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
      };

  /** One request's dealings with kept blocks, each named by its offset in the file. Thread-safe. */
  interface Use {
    Use NONE =
        new Use() {
          @Override
          public @Nullable Waiting letWait(long offsetBytes, int length, Runnable seal) {
            return null;
          }

          @Override
          public boolean copy(long offsetBytes, BlockVersion version, byte[] into, int at) {
            return false;
          }

          @Override
          public void offer(
              long offsetBytes, BlockVersion version, byte[] plain, int at, int length) {}
        };

    /**
     * Lets a written block wait in the clear, or returns null if it must be sealed at once.
     *
     * @param seal is run, on any thread and perhaps more than once, when the policy no longer keeps
     *     the block. By its return the wait must have ended.
     */
    @Nullable Waiting letWait(long offsetBytes, int length, Runnable seal);

    /** Copies the whole block out, and returns true, if just that version is kept. */
    boolean copy(long offsetBytes, BlockVersion version, byte[] into, int at);

    /**
     * Shows a block that was verified or sealed. It is copied if the policy keeps it. Either way,
     * any other version at that place is wiped.
     */
    void offer(long offsetBytes, BlockVersion version, byte[] plain, int at, int length);
  }

  /** A written block that waits in the clear in a write-back cache. Its wait ends just once. */
  interface Waiting {
    /** Tells that a request has taken its bytes. Returns false if it must now be sealed. */
    boolean readBy(Use request);

    /** Ends the wait. The block is copied if the policy still keeps it. */
    void sealed(BlockVersion version, byte[] plain);

    /** Ends the wait of a block that will never be stored. */
    void dropped();
  }

  /** Called once for each request, before its blocks are touched. */
  Use begin(Access access);

  /** Wipes the blocks that overlap a range of any length, which holds other data from now on. */
  void forget(long file, long fromBytes, long toBytes);
}
