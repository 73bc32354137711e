package io.sealgate.metadata.commits;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.contract.Commit;

/** The place of an object and of its uploads. */
record ObjectAddress(long volumeId, String key) {
  static ObjectAddress of(Commit commit) {
    return new ObjectAddress(commit.getVolumeId(), commit.getKey());
  }

  static ObjectAddress sourceOf(Commit copy) {
    return new ObjectAddress(copy.getVolumeId(), copy.getCopyObject().getSourceKey());
  }

  static ObjectAddress twinOf(Commit reseal) {
    return new ObjectAddress(reseal.getVolumeId(), reseal.getResealObject().getTwin().getKey());
  }

  byte[] keyBytes() {
    return key.getBytes(UTF_8);
  }
}
