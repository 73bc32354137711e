package io.sealgate.metadata.commits;

import com.google.protobuf.ByteString;
import io.sealgate.contract.EpochUse;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The value of an {@code epochs} column. */
public final class EpochList {
  static final int ID_BYTES = 16;

  /** The bytes of one epoch: its key version, its salt, and how much it seals. */
  public static final int ENTRY_BYTES = 2 * ID_BYTES + Long.BYTES;

  private EpochList() {}

  static ByteString pack(List<EpochUse> epochs) {
    ByteBuffer packed = ByteBuffer.allocate(epochs.size() * ENTRY_BYTES);
    for (EpochUse epoch : epochs) {
      packed
          .put(epoch.getKeyVersion().toByteArray())
          .put(epoch.getSalt().toByteArray())
          .putLong(epoch.getSizeBytes());
    }
    return ByteString.copyFrom(packed.array());
  }

  public static List<EpochUse> unpack(byte[] column) {
    List<EpochUse> epochs = new ArrayList<>();
    for (ByteBuffer packed = ByteBuffer.wrap(column); packed.hasRemaining(); ) {
      epochs.add(
          EpochUse.newBuilder()
              .setKeyVersion(ByteString.copyFrom(packed, ID_BYTES))
              .setSalt(ByteString.copyFrom(packed, ID_BYTES))
              .setSizeBytes(packed.getLong())
              .build());
    }
    return epochs;
  }
}
