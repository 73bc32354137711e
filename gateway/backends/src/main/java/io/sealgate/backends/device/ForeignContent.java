package io.sealgate.backends.device;

import static io.sealgate.backends.device.Layout.BLOCK_BYTES;
import static io.sealgate.backends.device.Layout.EDGE_BYTES;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Tells whether a device holds something that is not ours. Never writes. */
final class ForeignContent {
  private record Signature(String name, int positionBytes, String magic) {}

  private static final List<Signature> SIGNATURES =
      List.of(
          new Signature("an XFS file system", 0, "XFSB"),
          new Signature("a LUKS volume", 0, "LUKS\u00ba\u00be"),
          new Signature("a Ceph disk", 0, "bluestore block device"),
          new Signature("a RAID member", 0, "\u00fcN+\u00a9"),
          new Signature("a RAID member", 4096, "\u00fcN+\u00a9"),
          new Signature("an LVM volume", 512, "LABELONE"),
          new Signature("swap space", 4086, "SWAPSPACE2"),
          new Signature("a Btrfs file system", 65_600, "_BHRfS_M"),
          new Signature("an ext file system", 1080, "S\u00ef"),
          new Signature("a partition table or a boot sector", 510, "U\u00aa"));

  private ForeignContent() {}

  /** Finds a well-known format, even if it was made over ours and left our header standing. */
  static Optional<String> recognise(Device device) {
    return SIGNATURES.stream().filter(s -> isPresent(device, s)).map(Signature::name).findFirst();
  }

  private static boolean isPresent(Device device, Signature signature) {
    byte[] magic = signature.magic.getBytes(ISO_8859_1);
    try {
      return Arrays.equals(device.read(signature.positionBytes, magic.length), magic);
    } catch (IOException e) {
      // A bad sector that we do not use is no reason to give up the device.
      return false;
    }
  }

  /** Whether all before our header is zeros. A format that we do not know would start there. */
  static boolean hasBlankFront(Device device) {
    byte[] zeros = new byte[BLOCK_BYTES];
    for (int position = 0; position < HeaderCopies.position(0); position += BLOCK_BYTES) {
      try {
        if (!Arrays.equals(device.read(position, BLOCK_BYTES), zeros)) {
          return false;
        }
      } catch (IOException e) {
        // A bad sector that we do not use is no reason to give up the device.
      }
    }
    return true;
  }

  /** For a device that has our header. It may still hold our blobs, so wiping is not advised. */
  static void requireBlankFront(Device device) throws IOException {
    if (!hasBlankFront(device)) {
      throw new IOException(
          "something else has written to its first 256 KiB, and may be using it; if nothing is, zero just those");
    }
  }

  /** Asks for zeros rather than for the lack of known signatures, so no format is overlooked. */
  static void requireBlank(Device device) throws IOException {
    byte[] front = device.read(0, EDGE_BYTES);
    byte[] back = device.read(device.sizeBytes() - EDGE_BYTES, EDGE_BYTES);
    // All that a power cut during formatting can leave, short of a sound header.
    Arrays.fill(front, HeaderCopies.position(0), HeaderCopies.position(0) + BLOCK_BYTES, (byte) 0);
    byte[] zeros = new byte[EDGE_BYTES];
    if (!Arrays.equals(front, zeros) || !Arrays.equals(back, zeros)) {
      throw new IOException(
          ("it holds %s; if that may be lost, wipe it by zeroing its first and last 2 MiB"
                  + " (blkdiscard --zeroout does so for a whole device), or make a new image file")
              .formatted(recognise(device).orElse("data of an unknown kind")));
    }
  }
}
