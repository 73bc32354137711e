package io.sealgate.backends.device;

import static io.sealgate.backends.device.Layout.BLOCK_BYTES;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobStore.Space;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A held device, with its table loaded into memory. Thread-safe. */
final class Mount {
  /** A run that is a blob of its own, with a free span beside it. */
  private static final int HEAP_BYTES_PER_SLOT = 320;

  /** The table stops growing at one part in this many of the heap. */
  private static final int HEAP_SHARE = 4;

  private static final int MAX_PAGES = 1 << 23;

  private record Writing(Allocator allocator, Drafts drafts) {}

  private final HeldDevice device;
  private final BlobIndex blobs;
  private final DataBlocks data;

  /** Null if the device is only read, or its table is damaged so that free blocks are unknown. */
  private final @Nullable Writing writing;

  private Mount(HeldDevice device, BlobIndex blobs, DataBlocks data, @Nullable Writing writing) {
    this.device = device;
    this.blobs = blobs;
    this.data = data;
    this.writing = writing;
  }

  static void requireRoomFor(Header header, long heapBytes) throws IOException {
    // Lenient, so that a table that was filled still loads into a somewhat smaller heap.
    if (header.tablePages() > 2L * maxPages(heapBytes) + header.layout().pagesPerGroup()) {
      throw new IOException("its table does not fit in memory; raise the heap with -Xmx");
    }
  }

  private static int maxPages(long heapBytes) {
    return Math.clamp(heapBytes / HEAP_SHARE / HEAP_BYTES_PER_SLOT / TablePage.SLOTS, 1, MAX_PAGES);
  }

  static Mount load(HeldDevice device, long heapBytes) throws IOException {
    Header header = device.header();
    requireRoomFor(header, heapBytes);
    TableScan scan = TableScan.of(device);
    Inventory inventory = Inventory.of(scan.pages());
    BlobIndex blobs = inventory.blobs();
    DataBlocks data = new DataBlocks(device);
    if (!device.isWritable() || scan.lostPages() > 0 || inventory.contradictory()) {
      return new Mount(device, blobs, data, null);
    }
    Table table = new Table(device, scan.pages());
    table.mend(scan);
    if (!inventory.strays().isEmpty()) {
      table.remove(inventory.strays());
    }
    Allocator allocator = new Allocator(header.layout(), maxPages(heapBytes), inventory.used());
    Drafts drafts = new Drafts(id -> new Draft(id, blobs, allocator, table, data));
    return new Mount(device, blobs, data, new Writing(allocator, drafts));
  }

  HeldDevice device() {
    return device;
  }

  BlobIndex blobs() {
    return blobs;
  }

  DataBlocks data() {
    return data;
  }

  /** Throws unless the device is still there and ours. Takes up any room that it has gained. */
  void refresh() throws IOException {
    long sizeBytes = device.check();
    Layout layout = device.header().layout();
    if (writing != null && !layout.grownTo(sizeBytes).equals(layout)) {
      device.changeHeader(header -> header.withLayout(header.layout().grownTo(sizeBytes)));
      writing.allocator.growTo(device.header().layout());
    }
  }

  Space space() {
    return writing == null
        ? new Space(device.header().layout().dataBlocks() * BLOCK_BYTES, 0)
        : writing.allocator.space();
  }

  Drafts.Loan edit(BlobId id) throws IOException {
    if (writing == null) {
      throw new IOException(
          "its table is damaged beyond repair, so it is only read; move its data elsewhere");
    }
    return writing.drafts.borrow(id);
  }
}
