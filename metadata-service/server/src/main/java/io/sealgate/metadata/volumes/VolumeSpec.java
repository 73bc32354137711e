package io.sealgate.metadata.volumes;

import io.sealgate.contract.PlaintextPolicy;
import io.sealgate.metadata.errors.RequestException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A volume to create. Making one declines the request unless each value is allowed. */
record VolumeSpec(
    String name,
    String owner,
    String scheme,
    int blockBytes,
    PlaintextPolicy plaintext,
    @Nullable BlockSpec block) {
  static final String OBJECT_KIND = "object";
  static final String BLOCK_KIND = "block";
  static final String DEFAULT_SCHEME = "merkle";
  static final int DEFAULT_BLOCK_BYTES = 64 * 1024;

  private static final Set<String> SCHEMES = Set.of("merkle", "merkle-xts", "entropy", "compress");
  private static final Set<Integer> BLOCK_BYTES = Set.of(4 * 1024, 16 * 1024, 64 * 1024);

  VolumeSpec {
    RequestException.check(VolumeNames.isValid(name), VolumeNames.RULE);
    checkScheme(scheme);
    checkBlockSize(blockBytes);
    if (block != null) {
      BlockSpec.checkSize(block.sizeBytes(), blockBytes);
    }
  }

  static void checkScheme(String scheme) {
    RequestException.check(
        SCHEMES.contains(scheme), "The scheme must be merkle, merkle-xts, entropy or compress.");
  }

  static void checkBlockSize(int blockBytes) {
    RequestException.check(
        BLOCK_BYTES.contains(blockBytes), "The block size must be 4, 16 or 64 KiB.");
  }

  String kind() {
    return block == null ? OBJECT_KIND : BLOCK_KIND;
  }
}
