package io.sealgate.gateway.s3;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.FindFileResponse;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.FileSalvage;
import java.io.IOException;
import java.util.regex.Pattern;

/** Sealgate's own operation, behind {@code sealgate salvage}. It alone can name a block volume. */
final class SalvageReads {
  static final String SUBRESOURCE = "sealgate-salvage";

  private static final Pattern OFFSET = Pattern.compile("\\d{1,18}");

  private final Catalog catalog;
  private final FileSalvage salvage;

  SalvageReads(Catalog catalog, FileSalvage salvage) {
    this.catalog = catalog;
    this.salvage = salvage;
  }

  Resource lookup(S3Request request) throws IOException {
    Query query = request.query();
    LookupRequest address =
        Resource.address(
                request.bucket(), query.text("x-file"), Names.version(query.get("x-version")))
            .build();
    Resource inBucket = Resource.find(catalog, address);
    if (inBucket.found().hasVolume()) {
      return inBucket;
    }
    FindFileResponse block = salvage.find(request.bucket(), "", 0);
    return block.hasVolume()
        ? Resource.of(
            catalog, address, LookupResult.newBuilder().setVolume(block.getVolume()).build())
        : inBucket;
  }

  Reply get(Call call) throws IOException {
    String offset = requireNonNullElse(call.query().get(SUBRESOURCE), "");
    if (!OFFSET.matcher(offset).matches()) {
      throw S3Error.INVALID_ARGUMENT.because("The offset must be a number.");
    }
    ObjectEntry object = call.found().getObject();
    if (object.getAttributes().hasCustomerEncryption()) {
      throw S3Error.INVALID_REQUEST.because(
          "The object has a customer's key (SSE-C): read its ranges with an S3 client and that key.");
    }
    FindFileResponse found =
        salvage.find(call.volume().getName(), call.resource().key(), object.getVersion());
    if (found.getVolume().getId() != call.volume().getId()
        || !found.hasFile()
        || !(found.getFile().getBlock() || call.found().hasObject())) {
      throw S3Error.NO_SUCH_KEY.because("The volume has no such object or snapshot.");
    }
    byte[] piece = salvage.read(found.getVolume(), found.getFile(), Long.parseLong(offset));
    return Reply.ofPlaintext("application/x-protobuf", piece);
  }
}
