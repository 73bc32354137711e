package io.sealgate.gateway.s3;

import io.sealgate.contract.User;
import io.sealgate.contract.Volume;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Who may do what: an administrator everything, anyone else anything in volumes that they own. */
final class Permissions {
  private Permissions() {}

  static void check(Operation operation, Call call) throws IOException {
    switch (operation) {
      // The listing shows only what the user may use.
      case LIST_BUCKETS -> {}
      case CREATE_BUCKET -> checkCreation(call);
      default -> checkUse(call.user(), call.volume(), call.header("x-amz-expected-bucket-owner"));
    }
  }

  static boolean mayUse(User user, Volume volume) {
    return user.getAdministrator() || user.getName().equals(volume.getOwner());
  }

  static void checkUse(User user, Volume volume, @Nullable String expectedOwner)
      throws S3Exception {
    if (!mayUse(user, volume)) {
      throw S3Error.ACCESS_DENIED.because("You have no access to this bucket.");
    }
    if (expectedOwner != null && !expectedOwner.equals(volume.getOwner())) {
      throw S3Error.ACCESS_DENIED.because("The bucket does not have the expected owner.");
    }
  }

  /** Clients create a bucket before each write, so its users must hear that it is already there. */
  private static void checkCreation(Call call) throws IOException {
    User user = call.user();
    boolean usable = call.found().hasVolume() && mayUse(user, call.volume());
    if (!usable && !user.getAdministrator() && !user.getCanCreateVolumes()) {
      throw S3Error.ACCESS_DENIED.because("You may not create buckets.");
    }
  }
}
