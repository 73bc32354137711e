package io.sealgate.gateway.store;

import static io.sealgate.gateway.store.WriterSession.changeTo;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Commit;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.ResealObject;
import io.sealgate.contract.Volume;
import io.sealgate.engine.object.PartWriter;
import io.sealgate.engine.object.Sealed;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.gateway.metadata.RemoteKeyring;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Verifies objects and seals them again, unseen by clients and by the volume's statistics. The new
 * root replaces only the very root that was read, so a client's write or delete wins. Thread-safe.
 */
public final class ObjectResealer {
  /** Each is read by itself, so that no stream from the backend stays open during a wait. */
  private static final int PIECE_BYTES = 4 << 20;

  /** Within what one epoch may seal. The parts that clients see are attributes, not these. */
  private static final long PART_BYTES = 16L << 30;

  /** Lets the caller slow or end the work on an object. */
  public interface Gate {
    /** Comes before each piece. What it throws is passed on, and nothing is changed. */
    void pass(long offsetBytes, long lengthBytes) throws IOException;
  }

  private final Writers writers;
  private final RemoteKeyring keyring;
  private final VerifiedReads reads;
  private final long partBytes;

  ObjectResealer(Writers writers, RemoteKeyring keyring, VerifiedReads reads) {
    this(writers, keyring, reads, PART_BYTES);
  }

  private ObjectResealer(
      Writers writers, RemoteKeyring keyring, VerifiedReads reads, long partBytes) {
    this.writers = writers;
    this.keyring = keyring;
    this.reads = reads;
    this.partBytes = partBytes;
  }

  /** So that a test needs no object of many GiB. */
  ObjectResealer withPartBytes(long bytes) {
    return new ObjectResealer(writers, keyring, reads, bytes);
  }

  /**
   * Returns the object's new root, or nothing if the object or the volume has changed meanwhile.
   *
   * @throws DamagedException if it failed verification or cannot be read, and was left as it is
   */
  public Optional<ByteString> reseal(Volume volume, ObjectEntry object, Gate gate)
      throws IOException {
    SealingPolicy policy = keyring.policy(volume);
    WriterSession session = writers.current();
    List<Sealed> pieces = new ArrayList<>();
    try {
      for (long from = 0; from < object.getSizeBytes(); from += partBytes) {
        try (PartWriter part = session.objects().newPart(policy)) {
          copy(volume, object, from, Math.min(object.getSizeBytes(), from + partBytes), part, gate);
          pieces.add(part.finish());
        }
      }
      pieces.add(session.objects().join(policy, pieces.stream().map(Sealed::root).toList()));
      session.commit(
          volume, pieces, content -> change(volume, object, swapOf(object).setContent(content)));
      return Optional.of(ByteString.copyFrom(pieces.getLast().root().encode()));
    } catch (SupersededException e) {
      return Optional.empty();
    } catch (RefusedException e) {
      rethrowUnlessOvertaken(e);
      return Optional.empty();
    } finally {
      pieces.forEach(piece -> piece.blobs().close());
    }
  }

  /**
   * Lets a copy go on sharing its content, and moves no data. Returns false if either has changed.
   *
   * @param twin an object that had this one's root, and the root that {@link #reseal} gave it
   */
  public boolean share(Volume volume, ObjectEntry object, ResealObject.Twin twin)
      throws IOException {
    try {
      reads.vouchFor(volume, object);
      writers
          .current()
          .commitRoot(volume, twin.getRoot(), change(volume, object, swapOf(object).setTwin(twin)));
      return true;
    } catch (DamagedException | SupersededException e) {
      return false;
    } catch (RefusedException e) {
      rethrowUnlessOvertaken(e);
      return false;
    }
  }

  /** Names an object that {@link #reseal} has given this root. */
  public static ResealObject.Twin twin(ObjectEntry object, ByteString root) {
    return ResealObject.Twin.newBuilder()
        .setKey(object.getKey())
        .setVersion(object.getVersion())
        .setRoot(root)
        .build();
  }

  private void copy(
      Volume volume, ObjectEntry object, long fromBytes, long toBytes, PartWriter part, Gate gate)
      throws IOException {
    OutputStream sink =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            part.write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            part.write(bytes, offset, length);
          }
        };
    for (long at = fromBytes; at < toBytes; at += PIECE_BYTES) {
      long length = Math.min(PIECE_BYTES, toBytes - at);
      gate.pass(at, length);
      reads.readPastUnreadable(volume, object, at, length, sink);
    }
  }

  private static ResealObject.Builder swapOf(ObjectEntry object) {
    return ResealObject.newBuilder()
        .setVersion(object.getVersion())
        .setOldRoot(object.getRoot())
        .setLineage(Lineage.of(object));
  }

  private static Commit.Builder change(
      Volume volume, ObjectEntry object, ResealObject.Builder swap) {
    return changeTo(volume, object.getKey()).setResealObject(swap);
  }

  private static void rethrowUnlessOvertaken(RefusedException refused) throws RefusedException {
    Refusal why = refused.refusal();
    if (why != Refusal.SOURCE_CHANGED
        && why != Refusal.PRECONDITION_FAILED
        && why != Refusal.NO_SUCH_VOLUME) {
      throw refused;
    }
  }
}
