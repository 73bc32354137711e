package io.sealgate.backends;

import io.sealgate.engine.blob.BlobId;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the paths of blobs from the other names that a listing may show. */
final class BlobPaths {
  private static final Pattern BLOB =
      Pattern.compile("([0-9a-f]{16})/([0-9a-f]{16})/[0-9a-f]+/([0-9a-f]{16})");

  private BlobPaths() {}

  /** The top folder of all blobs with this prefix. */
  static String folderOf(long prefix) {
    return HexFormat.of().toHexDigits(prefix);
  }

  /** The blob whose {@link BlobId#path()} is exactly this. */
  static Optional<BlobId> parse(String path) {
    Matcher names = BLOB.matcher(path);
    if (!names.matches()) {
      return Optional.empty();
    }
    BlobId id =
        new BlobId(
            HexFormat.fromHexDigitsToLong(names.group(1)),
            HexFormat.fromHexDigitsToLong(names.group(2)),
            HexFormat.fromHexDigitsToLong(names.group(3)));
    return id.path().equals(path) ? Optional.of(id) : Optional.empty();
  }
}
