package io.sealgate.gateway.s3;

import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.User;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.s3.payload.Payload;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.RefusedException;
import org.jspecify.annotations.Nullable;

/** An authenticated request, with what the catalog holds at its bucket and key. */
record Call(S3Request request, Pass pass, LookupResult found, Payload payload) {
  static LookupResult lookup(Catalog catalog, String bucket, String key)
      throws UnavailableException {
    return Names.couldBeBucket(bucket)
        ? catalog.lookup(bucket, key)
        : LookupResult.getDefaultInstance();
  }

  User user() {
    return pass.user();
  }

  Volume volume() throws RefusedException {
    if (!found.hasVolume()) {
      throw new RefusedException(Refusal.NO_SUCH_VOLUME);
    }
    return found.getVolume();
  }

  ObjectEntry object() throws RefusedException {
    if (!found.hasObject()) {
      throw new RefusedException(Refusal.NO_SUCH_KEY);
    }
    return found.getObject();
  }

  String key() {
    return request.key();
  }

  Query query() {
    return request.query();
  }

  @Nullable String header(String name) {
    return request.header(name);
  }
}
