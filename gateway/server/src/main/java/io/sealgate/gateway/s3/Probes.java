package io.sealgate.gateway.s3;

import io.sealgate.contract.Refusal;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.XmlWriter;
import io.sealgate.gateway.store.RefusedException;

/** True answers about features that are absent or fixed, which ordinary commands ask after. */
final class Probes {
  private Probes() {}

  static Reply encryption() {
    return XmlWriter.document("ServerSideEncryptionConfiguration")
        .open("Rule")
        .open("ApplyServerSideEncryptionByDefault")
        .add("SSEAlgorithm", StoredHeaders.AES256)
        .reply();
  }

  static Reply versioning() {
    return XmlWriter.document("VersioningConfiguration").reply();
  }

  static Reply objectTags(Call call) throws RefusedException {
    if (!call.found().hasObject()) {
      throw new RefusedException(Refusal.NO_SUCH_KEY);
    }
    return XmlWriter.document("Tagging").open("TagSet").reply();
  }

  static S3Exception noBucketTags() {
    return S3Error.NO_SUCH_TAG_SET.because("The bucket has no tags.");
  }

  static S3Exception noCors() {
    return S3Error.NO_SUCH_CORS_CONFIGURATION.because("The bucket has no CORS configuration.");
  }

  static S3Exception noPolicy() {
    return S3Error.NO_SUCH_BUCKET_POLICY.because("The bucket has no policy.");
  }

  static S3Exception noObjectLock() {
    return S3Error.OBJECT_LOCK_CONFIGURATION_NOT_FOUND.because("The bucket has no object lock.");
  }
}
