package io.sealgate.gateway.s3;

import com.google.protobuf.ByteString;
import io.sealgate.buckets.Preconditions;
import io.sealgate.contract.AmendObject;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.FindFileResponse;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Part;
import io.sealgate.contract.PartList;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.SalvagedPiece;
import io.sealgate.contract.StoredFile;
import io.sealgate.contract.Upload;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.store.Draft;
import io.sealgate.gateway.store.FileSalvage;
import io.sealgate.gateway.store.NewObject;
import io.sealgate.gateway.store.ObjectStore;
import io.sealgate.gateway.store.ObjectStore.Deletion;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Objects in memory, where an object's root is simply its content. */
final class MemoryStore extends MemoryCatalog implements ObjectStore, FileSalvage {
  static final Instant NOW = Instant.parse("2026-03-04T05:06:07Z");

  private static final CommitOutcome DONE =
      CommitOutcome.newBuilder().setModifiedEpochSeconds(NOW.getEpochSecond()).build();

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
      public CommitOutcome commitObject(NewObject object) throws RefusedException {
        return put(volume, content.toByteString(), object, List.of());
      }

      @Override
      public CommitOutcome commitPart(String key, String uploadId, Part given)
          throws RefusedException {
        Part part =
            given.toBuilder().setRoot(content.toByteString()).setSizeBytes(content.size()).build();
        synchronized (MemoryStore.this) {
          upload(volume, key, uploadId).parts().put(part.getNumber(), part);
        }
        return DONE;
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
  public CommitOutcome copy(Volume volume, ObjectEntry source, NewObject copy)
      throws RefusedException {
    return put(volume, source.getRoot(), copy, List.of());
  }

  @Override
  public synchronized void amend(Volume volume, ObjectEntry object, AmendObject.Builder change) {
    ObjectEntry.Builder amended = bucket(volume.getId()).objects().get(object.getKey()).toBuilder();
    ObjectSettings.Builder settings = amended.getSettingsBuilder();
    switch (change.getSettingCase()) {
      case ACL -> settings.setAcl(change.getAcl());
      case TAGS -> settings.setTags(change.getTags());
      case RETENTION -> settings.setRetention(change.getRetention());
      default -> settings.setLegalHold(change.getLegalHold());
    }
    bucket(volume.getId()).objects().put(object.getKey(), amended.build());
  }

  @Override
  public synchronized List<CommitOutcome> delete(Volume volume, List<Deletion> deletions) {
    List<CommitOutcome> outcomes = new ArrayList<>();
    for (Deletion deletion : deletions) {
      Optional<Refusal> refusal = judge(volume, deletion.key(), deletion.precondition());
      if (refusal.isEmpty() && deletion.what().getVersion() == 0) {
        bucket(volume.getId()).objects().remove(deletion.key());
      }
      outcomes.add(
          refusal.map(why -> CommitOutcome.newBuilder().setRefusal(why).build()).orElse(DONE));
    }
    return outcomes;
  }

  @Override
  public synchronized String createUpload(
      Volume volume, String key, String initiator, Attributes attributes, ObjectSettings settings) {
    String id = "upload" + ++lastUpload;
    Upload upload =
        Upload.newBuilder()
            .setKey(key)
            .setId(id)
            .setInitiator(initiator)
            .setSettings(settings)
            .setAttributes(attributes)
            .build();
    bucket(volume.getId()).uploads().put(id, new OpenUpload(upload, new TreeMap<>()));
    return id;
  }

  @Override
  public synchronized CommitOutcome completeUpload(
      Volume volume, String uploadId, List<Part> parts, NewObject object) throws RefusedException {
    Map<Integer, Part> stored = upload(volume, object.key(), uploadId).parts();
    put(
        volume,
        ByteString.copyFrom(parts.stream().map(Part::getRoot).toList()),
        object,
        parts.stream().map(part -> stored.get(part.getNumber())).toList());
    abortUpload(volume, object.key(), uploadId);
    return DONE;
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

  private synchronized CommitOutcome put(
      Volume volume, ByteString content, NewObject object, List<Part> parts)
      throws RefusedException {
    if (listVolumes().stream().noneMatch(each -> each.getId() == volume.getId())) {
      throw new RefusedException(Refusal.NO_SUCH_VOLUME);
    }
    Optional<Refusal> refusal =
        Optional.ofNullable(refusals.poll())
            .or(() -> judge(volume, object.key(), object.precondition()));
    if (refusal.isPresent()) {
      throw new RefusedException(refusal.get());
    }
    ObjectEntry entry =
        ObjectEntry.newBuilder()
            .setKey(object.key())
            .setRoot(content)
            .setSizeBytes(content.size())
            .setEtag(object.etag())
            .setModifiedEpochSeconds(NOW.getEpochSecond())
            .setAttributes(object.attributes())
            .setSettings(object.settings())
            .setPartList(PartList.newBuilder().addAllParts(parts))
            .build();
    bucket(volume.getId()).objects().put(object.key(), entry);
    return DONE;
  }

  private Optional<Refusal> judge(Volume volume, String key, Precondition precondition) {
    Contents bucket = bucket(volume.getId());
    return precondition.hasSettingsStamp()
            && precondition.getSettingsStamp() != bucket.volume().getSettingsStamp()
        ? Optional.of(Refusal.SETTINGS_CHANGED)
        : Preconditions.judge(precondition, bucket.objects().get(key));
  }

  @Override
  public FindFileResponse find(String volume, String name, long version) {
    return listVolumes().stream()
        .filter(found -> found.getName().equals(volume))
        .map(found -> FindFileResponse.newBuilder().setVolume(found))
        .map(found -> found.setFile(StoredFile.newBuilder().setBlock(true)).build())
        .findAny()
        .orElse(FindFileResponse.getDefaultInstance());
  }

  @Override
  public byte[] read(Volume volume, StoredFile file, long offsetBytes) {
    return SalvagedPiece.getDefaultInstance().toByteArray();
  }
}
