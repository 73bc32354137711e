package io.sealgate.metadata.commits;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.contract.Commit;
import java.util.ArrayList;
import java.util.List;

/** The place of an object's versions and of its uploads. */
public record ObjectAddress(long volumeId, String key) {
  static ObjectAddress of(Commit commit) {
    return new ObjectAddress(commit.getVolumeId(), commit.getKey());
  }

  static ObjectAddress sourceOf(Commit copy) {
    return new ObjectAddress(copy.getVolumeId(), copy.getCopyObject().getSourceKey());
  }

  static ObjectAddress twinOf(Commit reseal) {
    return new ObjectAddress(reseal.getVolumeId(), reseal.getResealObject().getTwin().getKey());
  }

  /** All that the commits read or change. */
  static List<ObjectAddress> namedBy(List<Commit> commits) {
    List<ObjectAddress> addresses = new ArrayList<>();
    for (Commit commit : commits) {
      addresses.add(of(commit));
      if (commit.hasCopyObject()) {
        addresses.add(sourceOf(commit));
      } else if (commit.getResealObject().hasTwin()) {
        addresses.add(twinOf(commit));
      }
    }
    return addresses;
  }

  byte[] keyBytes() {
    return key.getBytes(UTF_8);
  }
}
