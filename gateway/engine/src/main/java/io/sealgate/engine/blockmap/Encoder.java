package io.sealgate.engine.blockmap;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Writes a page. Numbers take seven bits a byte; an epoch or a blob is spelt out only once. */
final class Encoder {
  private final Map<Epoch, Integer> epochs = new HashMap<>();
  private final Map<BlobId, Integer> blobs = new HashMap<>();
  private ByteBuffer target = ByteBuffer.allocate(4096);

  Encoder number(long value) {
    room(10);
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      target.put((byte) (rest | 0x80));
    }
    target.put((byte) rest);
    return this;
  }

  Encoder flag(boolean value) {
    return number(value ? 1 : 0);
  }

  Encoder bytes(byte[] value) {
    room(value.length).put(value);
    return this;
  }

  Encoder bits(BitSet value, int count) {
    return bytes(Arrays.copyOf(value.toByteArray(), Math.ceilDiv(count, Byte.SIZE)));
  }

  Encoder epoch(Epoch epoch) {
    if (isNew(epochs, epoch)) {
      epoch.write(room(Epoch.BYTES));
    }
    return this;
  }

  Encoder blob(BlobId blob) {
    return isNew(blobs, blob) ? bytes(blob.toBytes()) : this;
  }

  Encoder ref(PageRef ref) {
    number(ref.level()).epoch(ref.epoch()).blob(ref.extent().blob());
    number(ref.extent().offsetBytes()).number(ref.extent().lengthBytes());
    return bytes(ref.hash().toBytes());
  }

  Encoder link(Link link) {
    Summary summary = link.summary();
    ref(link.page());
    number(summary.mappedBytes() / BlockSize.MIN_BYTES)
        .number(summary.pageBytes())
        .number(summary.intervals());
    room(2 * Long.BYTES).putLong(summary.firstStamp()).putLong(summary.lastStamp());
    return this;
  }

  byte[] toBytes() {
    return Arrays.copyOf(target.array(), target.position());
  }

  /** Writes the value's place in the order of first appearance. */
  private <T> boolean isNew(Map<T, Integer> seen, T value) {
    int next = seen.size();
    Integer place = seen.putIfAbsent(value, next);
    number(place == null ? next : place);
    return place == null;
  }

  private ByteBuffer room(int bytes) {
    if (target.remaining() < bytes) {
      target = ByteBuffer.allocate(2 * target.capacity() + bytes).put(target.flip());
    }
    return target;
  }
}
