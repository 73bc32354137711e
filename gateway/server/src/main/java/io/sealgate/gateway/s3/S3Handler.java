package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.sealgate.buckets.SettingException;
import io.sealgate.contract.Access;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.gateway.http.Exchange;
import io.sealgate.gateway.http.Fault;
import io.sealgate.gateway.http.HttpHandler;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.auth.Authenticated;
import io.sealgate.gateway.s3.auth.Authenticator;
import io.sealgate.gateway.s3.form.Form;
import io.sealgate.gateway.s3.form.FormPolicy;
import io.sealgate.gateway.s3.payload.DocumentBudget;
import io.sealgate.gateway.s3.payload.Payload;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.FileSalvage;
import io.sealgate.gateway.store.ObjectStore;
import io.sealgate.gateway.store.RefusedException;
import io.sealgate.gateway.store.SupersededException;
import io.sealgate.monitoring.LogFormat;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Takes every request down the same path, so that no operation can skip a check. */
final class S3Handler implements HttpHandler {
  private static final Logger LOG = LoggerFactory.getLogger(S3Handler.class);

  /** How often to try when an object keeps changing between its lookup and its use. */
  static final int ATTEMPTS = 5;

  private static final Set<Refusal> WRONG_GUESSES =
      Set.of(Refusal.NO_SUCH_VOLUME, Refusal.KEY_REPLACED, Refusal.SETTINGS_CHANGED);

  /** One request on its way through. */
  private static final class Visit {
    final Exchange exchange;
    final String requestId = newRequestId();
    Map<String, String> corsHeaders = Map.of();
    @Nullable Operation operation;

    Visit(Exchange exchange) {
      this.exchange = exchange;
    }

    void send(Reply reply) throws IOException {
      corsHeaders.forEach(reply::with);
      exchange.send(identified(reply, requestId));
    }
  }

  private final List<String> domains;
  private final Catalog catalog;
  private final Authenticator authenticator;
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
    this.salvage = new SalvageReads(catalog, files);
    this.routes = new Routes(catalog, objects, salvage);
  }

  @Override
  public void handle(Exchange exchange) {
    Visit visit = new Visit(exchange);
    long startNanos = System.nanoTime();
    MDC.put(LogFormat.REQUEST_ID, visit.requestId);
    try {
      admit(
          visit,
          S3Request.parse(exchange.method(), exchange.target(), exchange.headers(), domains));
    } catch (IOException | RuntimeException failure) {
      Reply reply = errors.reply(failure, visit.requestId);
      if (!exchange.hasReplied()) {
        try {
          visit.send(reply);
        } catch (IOException gone) {
          LOG.debug("Request {}: the client left before its error was sent", visit.requestId);
        }
      }
    } finally {
      log.ended(exchange, visit.operation, visit.requestId, startNanos);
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

  private void admit(Visit visit, S3Request request) throws IOException {
    if (request.method().equals(HttpMethod.OPTIONS)) {
      serve(visit, Operation.PREFLIGHT, request, authenticator.anonymous(request), null);
      return;
    }
    visit.corsHeaders = CrossOrigin.headersFor(request, catalog);
    if (request.method().equals(HttpMethod.POST)
        && request.key().isEmpty()
        && Operation.of(request) == Operation.POST_OBJECT) {
      admitForm(visit, request);
      return;
    }
    Authenticated signed =
        authenticator.authenticate(request, visit.exchange.contentLengthBytes() != 0);
    QueryHeaders.hoist(request);
    serve(visit, Operation.of(request), request, signed, null);
  }

  /** A form carries its key and its signature in its body. */
  private void admitForm(Visit visit, S3Request post) throws IOException {
    try (Form form = new Form(post, visit.exchange.body())) {
      Map<String, String> fields = form.readFields();
      S3Request upload = form.asUpload(post);
      Authenticated signed = authenticator.authenticateForm(fields);
      FormPolicy.Limits limits = FormPolicy.check(fields, post.bucket(), Instant.now());
      serve(visit, Operation.POST_OBJECT, upload, signed, form.file(limits));
    }
  }

  private void serve(
      Visit visit,
      Operation operation,
      S3Request request,
      Authenticated signed,
      @Nullable InputStream file)
      throws IOException {
    visit.operation = operation;
    UnsupportedRequests.refuseHeaders(request);
    // A body arrives at the client's pace, so the right to act on it is judged again at its end.
    try (Pass pass = new Pass(catalog, signed);
        Payload payload =
            new Payload(
                visit.exchange,
                file,
                request,
                signed,
                documents,
                operation.documents(),
                operation.onlyReads() ? pass::confirm : pass::beginChange)) {
      Authoriser authoriser =
          new Authoriser(catalog, operation, request, pass, signed, visit.exchange.peer());
      if (operation == Operation.PUT_OBJECT && putIntoRecentVolume(visit, authoriser, payload)) {
        return;
      }
      Call call = authorised(authoriser, payload);
      if (!operation.takesBody()) {
        payload.skip();
      }
      answer(visit, operation, call);
    }
  }

  private void answer(Visit visit, Operation operation, Call first) throws IOException {
    Call call = first;
    for (int attempt = 1; ; attempt++) {
      try {
        if (!operation.takesBody()) {
          visit.exchange.reserve(operation.extraBytes());
        }
        Reply reply = CrossOrigin.varying(routes.run(operation, call), call.settings());
        // Nothing is left to change, so a revoke need not wait for a client that is slow to read.
        call.pass().close();
        visit.send(operation.onlyReads() ? call.pass().guarding(reply) : reply);
        return;
      } catch (SupersededException | RefusedException e) {
        boolean stale =
            !(e instanceof RefusedException refused) || refused.refusal() == Refusal.SOURCE_CHANGED;
        if (!stale
            || attempt == ATTEMPTS
            || operation.takesContent()
            || visit.exchange.hasReplied()) {
          throw e;
        }
      }
      call = authorised(call.authoriser(), call.payload());
    }
  }

  private Call authorised(Authoriser authoriser, Payload payload) throws IOException {
    Operation operation = authoriser.operation();
    authoriser.pass().forgetRules();
    Resource resource = lookUp(operation, authoriser.request());
    if (Permissions.isJudgedByDocument(operation)) {
      Permissions.awaitDocument(
          operation, new Call(authoriser.request(), authoriser, resource, payload));
      resource = lookUp(operation, authoriser.request());
    }
    Call call = new Call(authoriser.request(), authoriser, resource, payload);
    Permissions.check(operation, call);
    return call;
  }

  private Resource lookUp(Operation operation, S3Request request) throws IOException {
    return switch (operation) {
      case SALVAGE -> salvage.lookup(request);
      case GET_OBJECT, HEAD_OBJECT -> Resource.findToRead(catalog, addressOf(operation, request));
      default -> Resource.find(catalog, addressOf(operation, request));
    };
  }

  private static LookupRequest addressOf(Operation operation, S3Request request)
      throws S3Exception {
    Long version =
        operation == Operation.PREFLIGHT ? null : Names.version(request.query().get("versionId"));
    if (version != null && !operation.takesVersion()) {
      throw S3Error.INVALID_ARGUMENT.because("This operation takes no versionId.");
    }
    boolean wantsParts =
        operation == Operation.GET_OBJECT_ATTRIBUTES
            || (operation.onlyReads() && ObjectReads.wantsPartChecksum(request));
    return Resource.address(request.bucket(), request.key(), version)
        .setWithPartList(wantsParts)
        .build();
  }

  /**
   * Spares a small, plain upload its lookup by guessing that the bucket is still as it was a moment
   * ago. The commit checks the guess; if it is wrong, nothing was changed or answered.
   */
  private boolean putIntoRecentVolume(Visit visit, Authoriser authoriser, Payload payload)
      throws IOException {
    S3Request request = authoriser.request();
    Optional<Volume> recent = catalog.recentVolume(request.bucket());
    if (recent.isEmpty()
        || !VolumeRights.holds(authoriser.pass().user(), recent.get(), Access.WRITE_ACCESS)
        || !payload.isRepeatable()
        || !WriteConditions.areAbsent(request)
        || Acls.areRequested(request)) {
      return false;
    }
    try {
      Resource guess =
          Resource.guess(catalog, addressOf(Operation.PUT_OBJECT, request), recent.get());
      if (guess.bucket().policy().readsExistingTags()) {
        return false;
      }
      Call call = new Call(request, authoriser, guess, payload);
      Permissions.check(Operation.PUT_OBJECT, call);
      answer(visit, Operation.PUT_OBJECT, call);
      return true;
    } catch (S3Exception | SettingException declined) {
      if (!payload.isUntouched()) {
        throw declined;
      }
    } catch (RefusedException e) {
      if (!WRONG_GUESSES.contains(e.refusal())) {
        throw e;
      }
    }
    return false;
  }

  private static Reply identified(Reply reply, String requestId) {
    return reply.with("x-amz-request-id", requestId).with(HttpHeaderNames.SERVER, "Sealgate");
  }

  private static String newRequestId() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }
}
