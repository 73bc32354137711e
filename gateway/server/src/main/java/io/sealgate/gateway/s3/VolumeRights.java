package io.sealgate.gateway.s3;

import io.sealgate.buckets.policy.Action;
import io.sealgate.contract.Access;
import io.sealgate.contract.FileRight;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.User;
import io.sealgate.contract.UserRef;
import io.sealgate.contract.Volume;

/** What roles, owning a volume and grants give a user, before any policy or ACL. */
final class VolumeRights {
  static final String NO_AUDITORS = "An auditor has no access to data.";
  static final String NOT_SIGNED = "The request is not signed.";

  private VolumeRights() {}

  static boolean isAnonymous(User user) {
    return user.getName().isEmpty();
  }

  static UserRef refTo(User user) {
    return UserRef.newBuilder().setName(user.getName()).setId(user.getId()).build();
  }

  static boolean covers(User user, Resource resource, Need need) {
    return has(user, resource.found().getVolume(), need.access())
        || (need.access() == Access.READ_ACCESS
            && need.action().concernsObject()
            && need.action() != Action.LIST_MULTIPART_UPLOAD_PARTS
            && holdsFile(user, resource));
  }

  /**
   * For a volume that was just looked up: a credential does not know of those that its user has
   * made since.
   */
  static boolean has(User user, Volume volume, Access need) {
    return holds(user, volume, need)
        || (!user.getAuditor() && !isAnonymous(user) && user.getName().equals(volume.getOwner()));
  }

  /**
   * Judges by the credential alone, for a volume that may since have been given to someone else.
   */
  static boolean holds(User user, Volume volume, Access need) {
    return user.getAdministrator()
        || (!user.getAuditor()
            && user.getRightsOrDefault(volume.getId(), Access.NO_ACCESS).getNumber()
                >= need.getNumber());
  }

  /** A grant on one file covers its current version alone. */
  static boolean holdsFile(User user, Resource resource) {
    LookupResult found = resource.found();
    return user.getFilesCount() > 0
        && (!resource.address().hasVersion()
            || (found.hasObject() && !found.getObject().getNoncurrent()))
        && user.getFilesList()
            .contains(
                FileRight.newBuilder()
                    .setVolumeId(found.getVolume().getId())
                    .setKey(resource.key())
                    .build());
  }
}
