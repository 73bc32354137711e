package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.sealgate.contract.Access;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.gateway.http.Exchange;
import io.sealgate.gateway.http.Fault;
import io.sealgate.gateway.http.HttpHandler;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.auth.Authenticated;
import io.sealgate.gateway.s3.auth.Authenticator;
import io.sealgate.gateway.s3.payload.DocumentBudget;
import io.sealgate.gateway.s3.payload.Payload;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.FileSalvage;
import io.sealgate.gateway.store.ObjectStore;
import io.sealgate.gateway.store.RefusedException;
import io.sealgate.gateway.store.SupersededException;
import io.sealgate.monitoring.LogFormat;
import java.io.IOException;
import java.time.Clock;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Takes every request down the same path, so that no operation can skip a check. */
final class S3Handler implements HttpHandler {
  private static final Logger LOG = LoggerFactory.getLogger(S3Handler.class);

  /** How often to try when an object keeps changing between its lookup and its use. */
  static final int ATTEMPTS = 5;

  private final List<String> domains;
  private final Catalog catalog;
  private final Authenticator authenticator;
  private final Permissions permissions;
  private final SalvageReads salvage;
  private final Routes routes;
  private final RequestLog log;
  private final DocumentBudget documents;
  private final ErrorReplies errors = new ErrorReplies();

  S3Handler(
      List<String> domains,
      Catalog catalog,
      ObjectStore objects,
      FileSalvage files,
      DocumentBudget documents,
      RequestLog log) {
    this.documents = documents;
    this.log = log;
    this.domains = domains;
    this.catalog = catalog;
    this.authenticator = new Authenticator(catalog, Clock.systemUTC());
    this.permissions = new Permissions(catalog);
    this.salvage = new SalvageReads(files);
    this.routes = new Routes(catalog, objects, salvage);
  }

  @Override
  public void handle(Exchange exchange) {
    String requestId = newRequestId();
    long startNanos = System.nanoTime();
    Operation operation = null;
    MDC.put(LogFormat.REQUEST_ID, requestId);
    try {
      S3Request request =
          S3Request.parse(exchange.method(), exchange.target(), exchange.headers(), domains);
      UnsupportedRequests.refuseForms(request);
      Authenticated signed =
          authenticator.authenticate(request, exchange.contentLengthBytes() != 0);
      QueryHeaders.hoist(request);
      operation = Operation.of(request);
      serve(exchange, request, signed, operation, requestId);
    } catch (IOException | RuntimeException failure) {
      Reply reply = errors.reply(failure, requestId);
      if (!exchange.hasReplied()) {
        try {
          exchange.send(identified(reply, requestId));
        } catch (IOException gone) {
          LOG.debug("Request {}: the client left before its error was sent", requestId);
        }
      }
    } finally {
      log.ended(exchange, operation, requestId, startNanos);
      MDC.remove(LogFormat.REQUEST_ID);
    }
  }

  @Override
  public Reply refusal(Fault fault) {
    String requestId = newRequestId();
    Reply reply = ErrorReplies.document(ErrorReplies.of(fault), requestId);
    RequestLog.refused(reply.status().code());
    return identified(reply, requestId);
  }

  private void serve(
      Exchange exchange,
      S3Request request,
      Authenticated signed,
      Operation operation,
      String requestId)
      throws IOException {
    UnsupportedRequests.refuseHeaders(request);
    Names.checkVersion(request.query().get("versionId"));
    // A body arrives at the client's pace, so the right to act on it is judged again at its end.
    try (Pass pass = new Pass(catalog, signed);
        Payload payload =
            new Payload(
                exchange,
                request,
                signed,
                documents,
                operation.extraBytes(),
                Permissions.onlyReads(operation) ? pass::confirm : pass::beginChange)) {
      if (operation == Operation.PUT_OBJECT
          && putIntoRecentVolume(exchange, request, pass, payload, requestId)) {
        return;
      }
      Call call = authorised(operation, request, pass, payload);
      if (!operation.takesBody()) {
        payload.skip();
      }
      answer(exchange, operation, call, requestId);
    }
  }

  private void answer(Exchange exchange, Operation operation, Call first, String requestId)
      throws IOException {
    Call call = first;
    for (int attempt = 1; ; attempt++) {
      try {
        if (!operation.takesBody()) {
          exchange.reserve(operation.extraBytes());
        }
        Reply reply = identified(routes.run(operation, call), requestId);
        exchange.send(Permissions.onlyReads(operation) ? call.pass().guarding(reply) : reply);
        return;
      } catch (SupersededException | RefusedException e) {
        boolean stale =
            !(e instanceof RefusedException refused) || refused.refusal() == Refusal.SOURCE_CHANGED;
        if (!stale || attempt == ATTEMPTS || operation.takesBody() || exchange.hasReplied()) {
          throw e;
        }
      }
      call = authorised(operation, call.request(), call.pass(), call.payload());
    }
  }

  private Call authorised(Operation operation, S3Request request, Pass pass, Payload payload)
      throws IOException {
    pass.forgetRules();
    LookupResult found =
        operation == Operation.SALVAGE
            ? salvage.lookup(request)
            : Call.lookup(catalog, request.bucket(), request.key());
    Call call = new Call(request, pass, found, payload);
    permissions.check(operation, call);
    return call;
  }

  /**
   * Spares a small, plain upload its lookup by guessing that the bucket is still the volume that it
   * was a moment ago. The commit checks the guess; if it is wrong, nothing was changed or answered.
   */
  private boolean putIntoRecentVolume(
      Exchange exchange, S3Request request, Pass pass, Payload payload, String requestId)
      throws IOException {
    Optional<Volume> recent = catalog.recentVolume(request.bucket());
    if (recent.isEmpty()
        || !Permissions.holds(pass.user(), recent.get(), Access.WRITE_ACCESS)
        || !payload.isRepeatable()
        || !WriteConditions.areAbsent(request)) {
      return false;
    }
    Call call =
        new Call(request, pass, LookupResult.newBuilder().setVolume(recent.get()).build(), payload);
    try {
      permissions.check(Operation.PUT_OBJECT, call);
    } catch (S3Exception | RefusedException denied) {
      return false;
    }
    try {
      answer(exchange, Operation.PUT_OBJECT, call, requestId);
      return true;
    } catch (RefusedException e) {
      if (e.refusal() != Refusal.NO_SUCH_VOLUME && e.refusal() != Refusal.KEY_REPLACED) {
        throw e;
      }
      return false;
    }
  }

  private static Reply identified(Reply reply, String requestId) {
    return reply.with("x-amz-request-id", requestId).with(HttpHeaderNames.SERVER, "Sealgate");
  }

  private static String newRequestId() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }
}
