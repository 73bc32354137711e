package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.HttpMethod;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Refusal;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The conditions of a change, which the commit judges atomically. None is ever ignored. */
final class WriteConditions {
  private WriteConditions() {}

  static Precondition of(S3Request request) throws S3Exception {
    String match = request.header("if-match");
    String noneMatch = request.header("if-none-match");
    boolean delete = request.method().equals(HttpMethod.DELETE);
    if (request.headers().contains("if-unmodified-since")
        || (match != null && match.contains(","))
        || (noneMatch != null && (match != null || delete || !noneMatch.equals("*")))) {
      throw S3Error.NOT_IMPLEMENTED.because(
          "A change can have If-Match with one ETag or, unless it deletes, If-None-Match: *.");
    }
    return noneMatch != null ? Precondition.newBuilder().setAbsent(true).build() : ofEtag(match);
  }

  static boolean areAbsent(S3Request request) throws S3Exception {
    return of(request).equals(Precondition.getDefaultInstance());
  }

  static Precondition ofEtag(@Nullable String etag) {
    return etag == null
        ? Precondition.getDefaultInstance()
        : Precondition.newBuilder().setEtag(Texts.unquoted(etag)).build();
  }

  /** As {@link #of}, but refuses at once what the lookup shows to fail, before any data moves. */
  static Precondition checkedEarly(Call call) throws IOException {
    Precondition precondition = of(call.request());
    boolean fails =
        precondition.hasEtag()
            ? !call.object().getEtag().equals(precondition.getEtag())
                && !precondition.getEtag().equals("*")
            : precondition.getAbsent() && call.found().hasObject();
    if (fails) {
      throw new RefusedException(Refusal.PRECONDITION_FAILED);
    }
    return precondition;
  }
}
