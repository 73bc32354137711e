package io.sealgate.backends.device;

import java.io.IOException;
import java.util.OptionalLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Mounts a device on first use, and again whenever the mount is lost. A device that is not ours is
 * not kept open. Thread-safe.
 */
final class Mounter {
  private final Device.Opener opener;
  private final Access access;
  private final RandomGenerator random;
  private final long heapBytes;
  private final long holder;
  private final ReentrantLock lock = new ReentrantLock();
  private volatile @Nullable Mount current;
  private OptionalLong takenFormatId = OptionalLong.empty();
  private @Nullable MetadataWrites latestWrites;
  private boolean closed;

  Mounter(Device.Opener opener, Access access, RandomGenerator random, long heapBytes) {
    this.opener = opener;
    this.access = access;
    this.random = random;
    this.heapBytes = heapBytes;
    this.holder = random.nextLong();
  }

  Mount require() throws IOException {
    return present(find(null));
  }

  private static Mount present(@Nullable Mount mount) throws IOException {
    if (mount == null) {
      throw new IOException("it has no marker: it is blank, or holds something else");
    }
    return mount;
  }

  /** Null if the device is not ours. Looks closer than {@link #require()} has the time for. */
  @Nullable Mount inspect() throws IOException {
    dropIfFormattedOver();
    return find(null);
  }

  /** Formats the device, with this marker, if it is blank. */
  Mount requireOrFormat(String marker) throws IOException {
    requireWritable();
    dropIfFormattedOver();
    return present(find(marker));
  }

  Mount requireToWrite() throws IOException {
    requireWritable();
    return require();
  }

  private void requireWritable() throws IOException {
    if (access == Access.READ_ONLY) {
      throw new IOException("it was opened only for reading");
    }
  }

  private void dropIfFormattedOver() {
    Mount mount = current;
    if (mount != null && mount.device().wasFormattedOver()) {
      mount.device().close();
    }
  }

  private @Nullable Mount find(@Nullable String markerIfBlank) throws IOException {
    Mount mount = current;
    if (mount != null && isSound(mount)) {
      return mount;
    }
    lock.lock();
    try {
      if (closed) {
        throw new IOException("the store is closed");
      }
      mount = current;
      if (mount == null || !isSound(mount)) {
        // The lost mount has closed its device, so none of its writes can land in the new one's.
        current = null;
        current = open(markerIfBlank);
      }
      return current;
    } finally {
      lock.unlock();
    }
  }

  private static boolean isSound(Mount mount) {
    try {
      mount.refresh();
      return true;
    } catch (IOException e) {
      // Opening the device anew shows what it is now.
      return false;
    }
  }

  private @Nullable Mount open(@Nullable String markerIfBlank) throws IOException {
    Device device = opener.open();
    Mount mount = null;
    try {
      Header header = HeaderCopies.read(device);
      if (header != null && ForeignContent.recognise(device).isEmpty()) {
        if (access == Access.READ_ONLY) {
          mount = Mount.load(HeldDevice.watch(device, header), heapBytes);
        } else {
          requireNotTakenOver(header);
          ForeignContent.requireBlankFront(device);
          mount = take(device, header.withHolder(holder));
        }
      } else if (markerIfBlank != null) {
        Layout layout = Layout.forNew(device.sizeBytes());
        ForeignContent.requireBlank(device);
        mount = take(device, new Header(random.nextLong(), holder, 0, layout, 0, markerIfBlank));
      }
      return mount;
    } finally {
      if (mount == null) {
        device.close();
      }
    }
  }

  /**
   * The lock does not reach a gateway that has the device under another node, as in a container.
   * Then the later one wins, and the two do not take turns.
   */
  private void requireNotTakenOver(Header header) throws IOException {
    if (takenFormatId.equals(OptionalLong.of(header.formatId())) && header.holder() != holder) {
      throw new IOException(
          "another gateway has taken it, and a raw device has one gateway;"
              + " stop the other, then restart this one");
    }
  }

  private Mount take(Device device, Header header) throws IOException {
    // Before the header is written, which would stop a gateway that does have the memory.
    Mount.requireRoomFor(header, heapBytes);
    latestWrites = new MetadataWrites(device, header.formatId(), latestWrites);
    HeldDevice held = HeldDevice.take(device, latestWrites, header);
    takenFormatId = OptionalLong.of(header.formatId());
    Mount mount = Mount.load(held, heapBytes);
    mount.refresh();
    return mount;
  }

  void close() {
    lock.lock();
    try {
      closed = true;
      Mount mount = current;
      current = null;
      if (mount != null) {
        mount.device().close();
      }
    } finally {
      lock.unlock();
    }
  }
}
