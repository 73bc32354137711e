package io.sealgate.metadata.volumes;

import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.PlaintextPolicy;
import io.sealgate.contract.WriterAuthentication;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.volumekeys.Forgery;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A volume to create. Making one declines the request unless each value is allowed. */
public record VolumeSpec(
    String name,
    String owner,
    String scheme,
    int blockBytes,
    PlaintextPolicy plaintext,
    WriterAuthentication writerAuthentication,
    boolean endToEnd,
    @Nullable BlockSpec block,
    BucketSettings bucket) {
  static final String OBJECT_KIND = "object";
  static final String BLOCK_KIND = "block";
  static final String DEFAULT_SCHEME = "merkle";
  static final int DEFAULT_BLOCK_BYTES = 64 * 1024;

  private static final Set<String> SCHEMES = Set.of("merkle", "merkle-xts", "entropy", "compress");
  private static final Set<Integer> BLOCK_BYTES = Set.of(4 * 1024, 16 * 1024, 64 * 1024);

  public VolumeSpec {
    RequestException.checkField("name", VolumeNames.isValid(name), VolumeNames.RULE);
    checkScheme(scheme);
    checkBlockSize(blockBytes);
    Forgery.checkScheme(writerAuthentication, scheme);
    RequestException.check(!endToEnd || block == null, "Only an object volume can be end-to-end.");
    if (block != null) {
      BlockSpec.checkSize(block.sizeBytes(), blockBytes);
    }
  }

  public static void checkScheme(String scheme) {
    RequestException.checkField(
        "scheme",
        SCHEMES.contains(scheme),
        "The scheme must be merkle, merkle-xts, entropy or compress.");
  }

  public static void checkBlockSize(int blockBytes) {
    RequestException.checkField(
        "blockSizeBytes",
        BLOCK_BYTES.contains(blockBytes),
        "The block size must be 4, 16 or 64 KiB.");
  }

  String kind() {
    return block == null ? OBJECT_KIND : BLOCK_KIND;
  }
}
