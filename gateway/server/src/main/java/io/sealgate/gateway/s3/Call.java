package io.sealgate.gateway.s3;

import io.sealgate.buckets.policy.Action;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.User;
import io.sealgate.contract.Volume;
import io.sealgate.gateway.s3.payload.Payload;
import io.sealgate.gateway.s3.sse.CustomerKey;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.UriCodec;
import io.sealgate.gateway.store.RefusedException;
import org.jspecify.annotations.Nullable;

/** An authenticated request, with what the catalog holds at its bucket and key. */
record Call(S3Request request, Authoriser authoriser, Resource resource, Payload payload) {
  Pass pass() {
    return authoriser.pass();
  }

  User user() {
    return pass().user();
  }

  LookupResult found() {
    return resource.found();
  }

  Volume volume() throws RefusedException {
    return resource.volume();
  }

  BucketSettings settings() {
    return resource.settings();
  }

  ObjectEntry object() throws S3Exception {
    return resource.object();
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

  /** The object's address, as the client reached it. */
  String location() {
    String host = request.given("host");
    String path = UriCodec.encodePath(request.path());
    return host == null
        ? path
        : (authoriser.peer().usesTls() ? "https://" : "http://") + host + path;
  }

  @Nullable CustomerKey customerKey() throws S3Exception {
    return CustomerKey.of(request, CustomerKey.PREFIX, authoriser.peer());
  }

  /** For what adds to a reply, and may be left out. */
  boolean may(Action action) {
    return authoriser.allows(resource, Need.of(resource.refine(action)));
  }
}
