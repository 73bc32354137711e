package io.sealgate.gateway.store;

import io.sealgate.contract.Attributes;
import io.sealgate.contract.Commit;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Volume;

/** All that a commit needs to know of an object, but for its content. */
public record NewObject(
    String key,
    String etag,
    Attributes attributes,
    ObjectSettings settings,
    Precondition precondition) {
  Commit.Builder changeIn(Volume volume) {
    Commit.Builder commit = WriterSession.changeTo(volume, key).setPrecondition(precondition);
    return settings.getSerializedSize() == 0 ? commit : commit.setSettings(settings);
  }
}
