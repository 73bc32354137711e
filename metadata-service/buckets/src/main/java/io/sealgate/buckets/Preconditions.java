package io.sealgate.buckets;

import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Refusal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Judges a change's conditions: at a gateway to refuse early, and in the commit to decide. */
public final class Preconditions {
  private Preconditions() {}

  /** The object is null if there is none, or only a delete marker. */
  public static Optional<Refusal> judge(Precondition wanted, @Nullable ObjectEntry object) {
    if (object == null) {
      return wanted.hasEtag() ? Optional.of(Refusal.NO_SUCH_KEY) : Optional.empty();
    }
    boolean holds =
        !wanted.getAbsent()
            && (!wanted.hasEtag()
                || wanted.getEtag().equals("*")
                || wanted.getEtag().equals(object.getEtag()))
            && (!wanted.hasOtherThanEtag() || !wanted.getOtherThanEtag().equals(object.getEtag()))
            && (!wanted.hasSizeBytes() || wanted.getSizeBytes() == object.getSizeBytes())
            && (!wanted.hasModifiedEpochSeconds()
                || wanted.getModifiedEpochSeconds() == object.getModifiedEpochSeconds());
    return holds ? Optional.empty() : Optional.of(Refusal.PRECONDITION_FAILED);
  }
}
