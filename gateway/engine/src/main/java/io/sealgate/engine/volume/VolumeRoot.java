package io.sealgate.engine.volume;

import io.sealgate.engine.blockmap.PageRef;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * The trusted record of a block volume or a snapshot: 104 bytes whatever its size or history.
 *
 * @param head the latest delta; absent if the volume was never written
 */
public record VolumeRoot(Optional<PageRef> head) {
  public static final VolumeRoot EMPTY = new VolumeRoot(Optional.empty());

  private static final byte FORMAT = 1;
  private static final byte KIND_BLOCK_VOLUME = 2;
  private static final int BYTES = 2 + PageRef.DELTA_BYTES;

  /** Takes bytes from the metadata service, never from the backend. */
  public static VolumeRoot decode(byte[] bytes) {
    if (bytes.length == 0) {
      return EMPTY;
    }
    ByteBuffer source = ByteBuffer.wrap(bytes);
    if (bytes.length != BYTES || source.get() != FORMAT || source.get() != KIND_BLOCK_VOLUME) {
      throw new IllegalArgumentException("the root is of a format that this program lacks");
    }
    return new VolumeRoot(Optional.of(PageRef.readDelta(source)));
  }

  public byte[] encode() {
    if (head.isEmpty()) {
      return new byte[0];
    }
    ByteBuffer target = ByteBuffer.allocate(BYTES).put(FORMAT).put(KIND_BLOCK_VOLUME);
    head.get().writeDelta(target);
    return target.array();
  }
}
