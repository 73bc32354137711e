package io.sealgate.gateway.s3;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.FindFileResponse;
import io.sealgate.contract.LookupResult;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.store.FileSalvage;
import java.io.IOException;
import java.util.regex.Pattern;

/** Sealgate's own operation, behind {@code sealgate salvage}. It alone can name a block volume. */
final class SalvageReads {
  static final String SUBRESOURCE = "sealgate-salvage";

  private static final Pattern OFFSET = Pattern.compile("\\d{1,18}");

  private final FileSalvage salvage;

  SalvageReads(FileSalvage salvage) {
    this.salvage = salvage;
  }

  LookupResult lookup(S3Request request) throws UnavailableException {
    FindFileResponse found = salvage.find(request.bucket(), "");
    return found.hasVolume()
        ? LookupResult.newBuilder().setVolume(found.getVolume()).build()
        : LookupResult.getDefaultInstance();
  }

  Reply get(Call call) throws IOException {
    String offset = requireNonNullElse(call.query().get(SUBRESOURCE), "");
    if (!OFFSET.matcher(offset).matches()) {
      throw S3Error.INVALID_ARGUMENT.because("The offset must be a number.");
    }
    FindFileResponse found =
        salvage.find(call.volume().getName(), requireNonNullElse(call.query().get("x-file"), ""));
    if (found.getVolume().getId() != call.volume().getId() || !found.hasFile()) {
      throw S3Error.NO_SUCH_KEY.because("The volume has no such object or snapshot.");
    }
    byte[] piece = salvage.read(found.getVolume(), found.getFile(), Long.parseLong(offset));
    return Reply.ofPlaintext("application/x-protobuf", piece);
  }
}
