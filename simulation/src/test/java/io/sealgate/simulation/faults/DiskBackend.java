package io.sealgate.simulation.faults;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Patch;
import io.sealgate.simulation.model.Effect;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** A simulated disk, as a gateway sees it. */
final class DiskBackend implements Backend {
  private final Disk disk;
  private final DiskCalls calls;

  DiskBackend(Disk disk) {
    this.disk = disk;
    this.calls = new DiskCalls(disk);
  }

  @Override
  public boolean isRemote() {
    return !disk.appends;
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    calls.change("create", calls::requireRoom);
    return new DiskWriter(disk, id);
  }

  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    bytesOf(id, offsetBytes + 1);
    return new BlobReader() {
      private long position = offsetBytes;

      // Unlike an open file, it does not outlast its blob: a stream from S3 may be opened again.
      @Override
      public void readFully(byte[] into, int offset, int length)
          throws BlobMissingException, UnavailableException {
        System.arraycopy(bytesOf(id, position + length), (int) position, into, offset, length);
        position += length;
      }

      @Override
      public void close() {}
    };
  }

  private byte[] bytesOf(BlobId id, long neededBytes)
      throws BlobMissingException, UnavailableException {
    byte[] bytes =
        calls
            .read("read", () -> find(id).map(copy -> copy.bytes))
            .orElseThrow(() -> BlobMissingException.absent(id));
    if (bytes.length < neededBytes) {
      throw BlobMissingException.truncated(id);
    }
    return bytes;
  }

  @Override
  public OptionalLong length(BlobId id) throws UnavailableException {
    return calls.read(
        "length", () -> find(id).stream().mapToLong(copy -> copy.bytes.length).findAny());
  }

  @Override
  public void list(long prefix, Consumer<BlobId> found) throws UnavailableException {
    List<BlobId> ids =
        calls.read(
            "list", () -> calls.isUnmounted() ? List.of() : List.copyOf(disk.copies.keySet()));
    ids.stream().filter(id -> id.prefix() == prefix).forEach(found);
  }

  @Override
  public void patch(BlobId id, List<Patch> patches)
      throws BlobMissingException, UnavailableException {
    for (Patch patch : patches) {
      byte[] bytes = new byte[Math.toIntExact(patch.lengthBytes())];
      try (BlobReader source = patch.source().open()) {
        source.readFully(bytes, 0, bytes.length);
      }
      if (!calls.read("patch", () -> apply(id, (int) patch.offsetBytes(), bytes))) {
        throw BlobMissingException.truncated(id);
      }
    }
    calls.change("sync a patch", () -> apply(id, 0, new byte[0]));
  }

  /** Returns false if it would leave a gap. */
  private boolean apply(BlobId id, int offset, byte[] bytes) throws UnavailableException {
    calls.requireRoom();
    Disk.Copy copy = disk.copies.getOrDefault(id, new Disk.Copy());
    if (offset > copy.bytes.length) {
      return false;
    }
    copy.put(offset, bytes);
    copy.syncedBytes = Math.max(copy.syncedBytes, offset + bytes.length);
    if (bytes.length == 0) {
      copy.syncedBytes = copy.bytes.length;
    }
    disk.copies.put(id, copy);
    return true;
  }

  @Override
  public void delete(BlobId id) throws UnavailableException {
    calls.change(
        "delete",
        () -> {
          if (find(id).isPresent()) {
            disk.copies.remove(id);
            disk.chronicle.note(Effect.BLOB_COLLECTED, id + " on " + disk);
          }
        });
  }

  @Override
  public Optional<String> readMarker() throws UnavailableException {
    return calls.read(
        "read the marker", () -> calls.isUnmounted() ? Optional.empty() : disk.marker);
  }

  @Override
  public void writeMarker(String text) throws UnavailableException {
    calls.change("write the marker", () -> disk.marker = Optional.of(text));
  }

  private Optional<Disk.Copy> find(BlobId id) {
    return calls.isUnmounted() ? Optional.empty() : Optional.ofNullable(disk.copies.get(id));
  }

  @Override
  public void close() {}

  @Override
  public String toString() {
    return disk.toString();
  }
}
