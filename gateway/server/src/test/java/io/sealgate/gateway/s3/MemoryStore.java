package io.sealgate.gateway.s3;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.FindFileResponse;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Part;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.SalvagedPiece;
import io.sealgate.contract.StoredFile;
import io.sealgate.contract.Upload;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.store.Draft;
import io.sealgate.gateway.store.FileSalvage;
import io.sealgate.gateway.store.ObjectStore;
import io.sealgate.gateway.store.ObjectStore.Deletion;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Objects in memory, where an object's root is simply its content. */
final class MemoryStore extends MemoryCatalog implements ObjectStore, FileSalvage {
  static final Instant NOW = Instant.parse("2026-03-04T05:06:07Z");

  /** Thrown by one read, once it has written that many bytes. */
  record ReadFailure(int afterBytes, IOException cause) {}

  final Queue<ReadFailure> readFailures = new ConcurrentLinkedQueue<>();

  /** Each is thrown by one commit of an object. */
  final Queue<Refusal> refusals = new ConcurrentLinkedQueue<>();

  final AtomicInteger openDrafts = new AtomicInteger();
  final AtomicInteger reads = new AtomicInteger();
  volatile boolean full;
  private int lastUpload = 1000;

  @Override
  public Draft draft(Volume volume) {
    openDrafts.incrementAndGet();
    ByteString.Output content = ByteString.newOutput();
    return new Draft() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws UnavailableException {
        if (full) {
          throw new UnavailableException("the backend is full");
        }
        content.write(bytes, offset, length);
      }

      @Override
      public Instant commitObject(
          String key, String etag, Attributes attributes, Precondition precondition)
          throws RefusedException {
        return put(volume, key, content.toByteString(), etag, attributes, precondition);
      }

      @Override
      public Instant commitPart(
          String key, String uploadId, int number, String etag, Checksum checksum)
          throws RefusedException {
        Part part =
            Part.newBuilder()
                .setNumber(number)
                .setRoot(content.toByteString())
                .setSizeBytes(content.size())
                .setEtag(etag)
                .setChecksum(checksum)
                .build();
        synchronized (MemoryStore.this) {
          upload(volume, key, uploadId).parts().put(number, part);
        }
        return NOW;
      }

      @Override
      public void close() {
        openDrafts.decrementAndGet();
      }
    };
  }

  @Override
  public void read(
      Volume volume, ObjectEntry object, long offsetBytes, long lengthBytes, OutputStream sink)
      throws IOException {
    reads.incrementAndGet();
    ReadFailure failure = readFailures.poll();
    long end = offsetBytes + (failure == null ? lengthBytes : failure.afterBytes());
    object.getRoot().substring((int) offsetBytes, (int) end).writeTo(sink);
    if (failure != null) {
      throw failure.cause();
    }
  }

  @Override
  public Instant copy(
      Volume volume,
      ObjectEntry source,
      String key,
      Attributes attributes,
      Precondition precondition)
      throws RefusedException {
    return put(volume, key, source.getRoot(), source.getEtag(), attributes, precondition);
  }

  @Override
  public synchronized List<Optional<Refusal>> delete(Volume volume, List<Deletion> deletions) {
    List<Optional<Refusal>> outcomes = new ArrayList<>();
    for (Deletion deletion : deletions) {
      Optional<Refusal> refusal = judge(volume, deletion.key(), deletion.precondition());
      if (refusal.isEmpty()) {
        bucket(volume.getId()).objects().remove(deletion.key());
      }
      outcomes.add(refusal);
    }
    return outcomes;
  }

  @Override
  public synchronized String createUpload(
      Volume volume, String key, String initiator, Attributes attributes) {
    String id = "upload" + ++lastUpload;
    Upload upload =
        Upload.newBuilder()
            .setKey(key)
            .setId(id)
            .setInitiator(initiator)
            .setAttributes(attributes)
            .build();
    bucket(volume.getId()).uploads().put(id, new OpenUpload(upload, new TreeMap<>()));
    return id;
  }

  @Override
  public synchronized Instant completeUpload(
      Volume volume,
      Upload upload,
      List<Part> parts,
      String etag,
      Attributes attributes,
      Precondition precondition)
      throws RefusedException {
    ByteString content = ByteString.copyFrom(parts.stream().map(Part::getRoot).toList());
    put(volume, upload.getKey(), content, etag, attributes, precondition);
    abortUpload(volume, upload.getKey(), upload.getId());
    return NOW;
  }

  @Override
  public synchronized void abortUpload(Volume volume, String key, String uploadId)
      throws RefusedException {
    bucket(volume.getId()).uploads().remove(upload(volume, key, uploadId).upload().getId());
  }

  private OpenUpload upload(Volume volume, String key, String id) throws RefusedException {
    OpenUpload open = bucket(volume.getId()).uploads().get(id);
    if (open == null || !open.upload().getKey().equals(key)) {
      throw new RefusedException(Refusal.NO_SUCH_UPLOAD);
    }
    return open;
  }

  private synchronized Instant put(
      Volume volume,
      String key,
      ByteString content,
      String etag,
      Attributes attributes,
      Precondition precondition)
      throws RefusedException {
    if (!listVolumes().contains(volume)) {
      throw new RefusedException(Refusal.NO_SUCH_VOLUME);
    }
    Optional<Refusal> refusal =
        Optional.ofNullable(refusals.poll()).or(() -> judge(volume, key, precondition));
    if (refusal.isPresent()) {
      throw new RefusedException(refusal.get());
    }
    ObjectEntry object =
        ObjectEntry.newBuilder()
            .setKey(key)
            .setRoot(content)
            .setSizeBytes(content.size())
            .setEtag(etag)
            .setModifiedEpochSeconds(NOW.getEpochSecond())
            .setAttributes(attributes)
            .build();
    bucket(volume.getId()).objects().put(key, object);
    return NOW;
  }

  private Optional<Refusal> judge(Volume volume, String key, Precondition precondition) {
    ObjectEntry old = bucket(volume.getId()).objects().get(key);
    if (old == null) {
      return precondition.hasEtag() ? Optional.of(Refusal.NO_SUCH_KEY) : Optional.empty();
    }
    boolean fails =
        precondition.getAbsent()
            || (precondition.hasEtag()
                && !List.of("*", old.getEtag()).contains(precondition.getEtag()));
    return fails ? Optional.of(Refusal.PRECONDITION_FAILED) : Optional.empty();
  }

  @Override
  public FindFileResponse find(String volume, String name) {
    return listVolumes().stream()
        .filter(found -> found.getName().equals(volume))
        .map(found -> FindFileResponse.newBuilder().setVolume(found))
        .map(found -> found.setFile(StoredFile.getDefaultInstance()).build())
        .findAny()
        .orElse(FindFileResponse.getDefaultInstance());
  }

  @Override
  public byte[] read(Volume volume, StoredFile file, long offsetBytes) {
    return SalvagedPiece.getDefaultInstance().toByteArray();
  }
}
