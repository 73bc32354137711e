package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.contract.AmendObject;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Retention;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.documents.LockDocuments;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.store.ObjectStore;
import java.io.IOException;

/** The retention and legal hold of versions. The commit decides what may change. */
final class ObjectLocks {
  private final ObjectStore objects;

  ObjectLocks(ObjectStore objects) {
    this.objects = objects;
  }

  static Reply retention(Call call) throws S3Exception {
    ObjectSettings settings = lockable(call).getSettings();
    if (!settings.hasRetention()) {
      throw S3Error.NO_SUCH_OBJECT_LOCK_CONFIGURATION.because("The version has no retention.");
    }
    return LockDocuments.write(settings.getRetention());
  }

  static Reply legalHold(Call call) throws S3Exception {
    ObjectSettings settings = lockable(call).getSettings();
    if (!settings.hasLegalHold()) {
      throw S3Error.NO_SUCH_OBJECT_LOCK_CONFIGURATION.because(
          "The version has never had a legal hold.");
    }
    return LockDocuments.writeHold(settings.getLegalHold());
  }

  Reply putRetention(Call call) throws IOException {
    ObjectEntry object = lockable(call);
    Retention retention = LockDocuments.readRetention(call.payload().document());
    boolean bypass = Permissions.bypassesGovernance(call, call.resource(), retention);
    objects.amend(
        call.volume(),
        object,
        AmendObject.newBuilder().setRetention(retention).setBypassGovernance(bypass));
    return Reply.empty(HttpResponseStatus.OK);
  }

  Reply putLegalHold(Call call) throws IOException {
    ObjectEntry object = lockable(call);
    objects.amend(
        call.volume(),
        object,
        AmendObject.newBuilder().setLegalHold(LockDocuments.readHold(call.payload().document())));
    return Reply.empty(HttpResponseStatus.OK);
  }

  static void requireLock(Call call) throws S3Exception {
    if (!call.settings().hasObjectLock()) {
      throw S3Error.INVALID_REQUEST.because("The bucket has no object lock.");
    }
  }

  private static ObjectEntry lockable(Call call) throws S3Exception {
    requireLock(call);
    return call.object();
  }
}
