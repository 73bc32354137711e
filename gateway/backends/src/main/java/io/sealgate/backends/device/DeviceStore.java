package io.sealgate.backends.device;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Patch;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * Keeps blobs on an untrusted block device or image file.
 *
 * <p>The allocator's state has checksums, not signatures. Whoever can write to the device can make
 * blobs go missing or hold wrong bytes, as on any backend, and the engine's verification shows it.
 */
public final class DeviceStore implements Backend {
  private final Mounter mounter;
  private final DeviceFailures failures;

  DeviceStore(String name, Mounter mounter) {
    this.mounter = mounter;
    this.failures = new DeviceFailures(name);
  }

  /** Does not touch the device. */
  public static DeviceStore at(Path path) {
    return at(path, Access.READ_WRITE);
  }

  /** A store that never writes to the device, and shows the blobs that it had at first use. */
  public static DeviceStore readOnlyAt(Path path) {
    return at(path, Access.READ_ONLY);
  }

  private static DeviceStore at(Path path, Access access) {
    return new DeviceStore(
        "device://" + path,
        new Mounter(
            () -> FileDevice.open(path, access),
            access,
            new SecureRandom(),
            Runtime.getRuntime().maxMemory()));
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    try {
      Mount mount = mounter.requireToWrite();
      if (!mount.blobs().runsOf(id).isEmpty()) {
        throw new IOException("blob " + id + " exists already");
      }
      return new DeviceWriter(mount.edit(id), failures);
    } catch (IOException e) {
      throw failures.cannot("write", e);
    }
  }

  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    if (offsetBytes < 0 || lengthBytes < 1 || lengthBytes > Long.MAX_VALUE - offsetBytes) {
      throw new IllegalArgumentException(
          "not a range: " + lengthBytes + " bytes at offset " + offsetBytes);
    }
    return new DeviceReader(mountToRead(), id, offsetBytes, offsetBytes + lengthBytes, failures);
  }

  @Override
  public void list(long prefix, Consumer<BlobId> found) throws UnavailableException {
    mountToRead().blobs().forEach(prefix, found);
  }

  @Override
  public OptionalLong length(BlobId id) throws UnavailableException {
    List<Run> runs = mountToRead().blobs().runsOf(id);
    return runs.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Run.lengthOf(runs));
  }

  @Override
  public void patch(BlobId id, List<Patch> patches)
      throws BlobMissingException, UnavailableException {
    try (Drafts.Loan loan = borrowToPatch(id)) {
      new Patcher(loan.draft(), failures).apply(patches);
    }
  }

  @Override
  public void delete(BlobId id) throws UnavailableException {
    try (Drafts.Loan loan = mounter.requireToWrite().edit(id)) {
      loan.draft().delete();
    } catch (IOException e) {
      throw failures.cannot("delete", e);
    }
  }

  @Override
  public Optional<String> readMarker() throws UnavailableException {
    try {
      return Optional.ofNullable(mounter.inspect()).map(mount -> mount.device().header().marker());
    } catch (IOException e) {
      throw failures.cannot("read its marker", e);
    }
  }

  @Override
  public void writeMarker(String deploymentId) throws UnavailableException {
    try {
      HeldDevice device = mounter.requireOrFormat(deploymentId).device();
      if (!device.header().marker().equals(deploymentId)) {
        device.changeHeader(header -> header.withMarker(deploymentId));
      }
    } catch (IOException e) {
      throw failures.cannot("write its marker", e);
    }
  }

  @Override
  public Optional<Space> space() {
    try {
      return Optional.of(mounter.require().space());
    } catch (IOException unavailable) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    mounter.close();
  }

  @Override
  public String toString() {
    return failures.storeName();
  }

  private Mount mountToRead() throws UnavailableException {
    try {
      return mounter.require();
    } catch (IOException e) {
      throw failures.cannot("read", e);
    }
  }

  private Drafts.Loan borrowToPatch(BlobId id) throws UnavailableException {
    try {
      return mounter.requireToWrite().edit(id);
    } catch (IOException e) {
      throw failures.cannot("write", e);
    }
  }
}
