package io.sealgate.engine.blockmap;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.Extent;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.tree.PageHash;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** Reads what {@link Encoder} wrote. Only ever sees pages that have been verified. */
final class Decoder {
  private final List<Epoch> epochs = new ArrayList<>();
  private final List<BlobId> blobs = new ArrayList<>();
  private final ByteBuffer source;

  Decoder(byte[] page) {
    source = ByteBuffer.wrap(page);
  }

  long number() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = source.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  int smallNumber() {
    return Math.toIntExact(number());
  }

  boolean flag() {
    return number() != 0;
  }

  byte[] bytes(int length) {
    byte[] value = new byte[length];
    source.get(value);
    return value;
  }

  BitSet bits(int count) {
    return BitSet.valueOf(bytes(Math.ceilDiv(count, Byte.SIZE)));
  }

  Epoch epoch() {
    return known(epochs, Epoch::read);
  }

  BlobId blob() {
    return known(blobs, BlobId::read);
  }

  PageRef ref() {
    return new PageRef(
        smallNumber(), epoch(), new Extent(blob(), number(), smallNumber()), PageHash.read(source));
  }

  Link link() {
    return new Link(
        ref(),
        new Summary(
            number() * BlockSize.MIN_BYTES,
            number(),
            number(),
            source.getLong(),
            source.getLong()));
  }

  private <T> T known(List<T> seen, Function<ByteBuffer, T> reader) {
    int place = smallNumber();
    if (place == seen.size()) {
      seen.add(reader.apply(source));
    }
    return seen.get(place);
  }
}
