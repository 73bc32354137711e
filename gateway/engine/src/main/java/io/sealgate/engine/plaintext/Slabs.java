package io.sealgate.engine.plaintext;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Memory outside the heap, where the collector cannot leave copies behind. A block takes any free
 * pages, so blocks of mixed sizes fragment nothing. Slabs are taken when first needed, and never
 * given back. Not thread-safe.
 *
 * <p>Invariant: a free page holds only zeros.
 */
final class Slabs {
  static final int PAGE_BYTES = 4096;

  private static final Logger LOG = LoggerFactory.getLogger(Slabs.class);
  private static final int SLAB_PAGES = 256;
  private static final byte[] ZEROS = new byte[PAGE_BYTES];

  private final List<ByteBuffer> slabs = new ArrayList<>();
  private int limitPages;
  private int takenPages;
  private int[] free = new int[0];
  private int freePages;

  Slabs(long limitBytes) {
    limitPages = Math.toIntExact(limitBytes / PAGE_BYTES);
  }

  boolean couldEverHold(int length) {
    return pagesFor(length) <= limitPages;
  }

  /** Whether {@link #store} would succeed, once all the memory that the limit allows is taken. */
  boolean findRoom(int length) {
    while (freePages < pagesFor(length) && takenPages < limitPages) {
      grow();
    }
    return freePages >= pagesFor(length);
  }

  int[] store(byte[] plain, int at, int length) {
    int[] pages = new int[pagesFor(length)];
    for (int i = 0; i < pages.length; i++) {
      int page = free[--freePages];
      int done = i * PAGE_BYTES;
      slab(page).put(start(page), plain, at + done, Math.min(PAGE_BYTES, length - done));
      pages[i] = page;
    }
    return pages;
  }

  void copy(int[] pages, int length, byte[] into, int at) {
    for (int i = 0; i < pages.length; i++) {
      int done = i * PAGE_BYTES;
      slab(pages[i]).get(start(pages[i]), into, at + done, Math.min(PAGE_BYTES, length - done));
    }
  }

  void wipe(int[] pages) {
    for (int i = pages.length - 1; i >= 0; i--) {
      slab(pages[i]).put(start(pages[i]), ZEROS);
      free[freePages++] = pages[i];
    }
  }

  /** All the memory taken so far, in use or not. */
  List<ByteBuffer> contents() {
    return slabs.stream().map(ByteBuffer::asReadOnlyBuffer).toList();
  }

  private void grow() {
    int pages = Math.min(SLAB_PAGES, limitPages - takenPages);
    try {
      slabs.add(ByteBuffer.allocateDirect(pages * PAGE_BYTES));
    } catch (OutOfMemoryError e) {
      LOG.warn(
          "Kept plaintext stops at {} bytes: raise -XX:MaxDirectMemorySize to reach its limit",
          (long) takenPages * PAGE_BYTES);
      limitPages = takenPages;
      return;
    }
    takenPages += pages;
    if (free.length < takenPages) {
      free = Arrays.copyOf(free, (int) Math.min(2L * takenPages, limitPages));
    }
    for (int i = 1; i <= pages; i++) {
      free[freePages++] = takenPages - i;
    }
  }

  private ByteBuffer slab(int page) {
    return slabs.get(page / SLAB_PAGES);
  }

  private static int start(int page) {
    return (page % SLAB_PAGES) * PAGE_BYTES;
  }

  private static int pagesFor(int length) {
    return Math.ceilDiv(length, PAGE_BYTES);
  }
}
