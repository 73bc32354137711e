package io.sealgate.iscsi;

import io.netty.util.concurrent.DefaultThreadFactory;
import io.sealgate.engine.UnavailableException;
import io.sealgate.iscsi.Targets.Admission;
import io.sealgate.iscsi.Targets.Target;
import io.sealgate.iscsi.login.LoginException;
import io.sealgate.iscsi.login.LoginStatus;
import io.sealgate.iscsi.pdu.LoginRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Begins and ends the logins to targets. Thread-safe.
 *
 * <p>Invariant: an initiator port is admitted to a target only after its earlier sessions there
 * have ended, so none of their writes can land later (RFC 7143, 6.3.5). A session stays listed
 * until then, even without a connection, and never ends before the one that it replaced.
 */
final class Sessions {
  private static final Logger LOG = LoggerFactory.getLogger(Sessions.class);

  private record Key(long targetId, String initiatorPort) {}

  private final Targets targets;
  private final Semaphore places;
  private final Map<Key, Session> latest = new HashMap<>();
  private int lastTsih;

  /** Never shut down, since a session may end after its server. The places bound its threads. */
  private final Executor threads =
      Executors.newCachedThreadPool(new DefaultThreadFactory("iscsi-session", true));

  Sessions(Targets targets, int capacity) {
    this.targets = targets;
    places = new Semaphore(capacity);
  }

  /** Lists a new session and drops the one that it replaces. The caller must end it. */
  Session begin(Target target, String initiatorPort, LoginRequest request, Link link)
      throws LoginException {
    Key key = new Key(target.id(), initiatorPort);
    Session session;
    Session replaced;
    synchronized (this) {
      if (request.tsih() != 0) {
        throw refusalToJoin(latest.get(key), request);
      }
      session = new Session(target, initiatorPort, nextTsih(), request.connectionId(), link);
      replaced = latest.put(key, session);
    }
    if (replaced != null) {
      replaced.link().drop("the initiator logged in again");
    }
    run(
        key,
        session,
        replaced == null ? CompletableFuture.completedFuture(null) : replaced.ended());
    return session;
  }

  /** Never zero. It tells sessions apart only together with their initiator port. */
  synchronized int nextTsih() {
    lastTsih = lastTsih % 0xffff + 1;
    return lastTsih;
  }

  synchronized int count() {
    return latest.size();
  }

  synchronized List<Session> of(Target target) {
    return latest.values().stream().filter(s -> s.target().id() == target.id()).toList();
  }

  /** To be called once every connection has closed. */
  void awaitEnd(Duration patience) {
    CompletableFuture<?>[] ends;
    synchronized (this) {
      ends = latest.values().stream().map(Session::ended).toArray(CompletableFuture[]::new);
    }
    boolean ended =
        CompletableFuture.allOf(ends)
            .thenApply(all -> true)
            .completeOnTimeout(false, patience.toNanos(), TimeUnit.NANOSECONDS)
            .join();
    if (!ended) {
      LOG.warn("Some iSCSI sessions still wait for storage after {} s", patience.toSeconds());
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Each chain ends by completing another future.
  private void run(Key key, Session session, CompletableFuture<Void> predecessorEnded) {
    predecessorEnded
        .thenRun(this::takePlace)
        .thenCompose(placed ->
            CompletableFuture.supplyAsync(() -> attach(session), threads)
                .thenCompose(attachment -> serve(session, attachment))
                .whenComplete((detached, failure) -> places.release()))
        .whenCompleteAsync(
            (detached, failure) -> {
              if (failure != null && !session.attached().completeExceptionally(failure)) {
                LOG.error("The iSCSI session of {} did not end cleanly", session, failure);
              }
              synchronized (this) {
                latest.remove(key, session);
              }
              session.ended().complete(null);
            },
            threads);
  }

  private void takePlace() {
    if (!places.tryAcquire()) {
      throw refusal(LoginStatus.OUT_OF_RESOURCES, "the gateway has too many sessions");
    }
  }

  private Session.Attachment attach(Session session) {
    if (!session.link().isOpen()) {
      throw refusal(LoginStatus.INITIATOR_ERROR, "the connection has closed");
    }
    Admission admission;
    try {
      admission =
          targets
              .admit(
                  session.target(),
                  session.initiatorPort(),
                  () -> session.link().drop("its login was withdrawn"))
              .orElseThrow(() -> refusal(LoginStatus.TARGET_REMOVED, "the target was removed"));
    } catch (UnavailableException e) {
      throw refusal(LoginStatus.SERVICE_UNAVAILABLE, String.valueOf(e.getMessage()));
    }
    try {
      return new Session.Attachment(admission, admission.device().connect(session.initiatorPort()));
    } catch (RuntimeException e) {
      admission.close();
      throw e;
    }
  }

  private CompletableFuture<Void> serve(Session session, Session.Attachment attachment) {
    session.attached().complete(attachment);
    return session
        .released()
        .thenCompose(released -> attachment.nexus().close())
        .thenRunAsync(attachment.admission()::close, threads);
  }

  /** At error recovery level 0 a session does not outlive its one connection. */
  private static LoginException refusalToJoin(@Nullable Session session, LoginRequest request) {
    return session != null
            && session.link().isOpen()
            && session.tsih() == request.tsih()
            && session.connectionId() != request.connectionId()
        ? new LoginException(LoginStatus.TOO_MANY_CONNECTIONS, "a session has one connection")
        : new LoginException(LoginStatus.NO_SUCH_SESSION, "a session cannot be continued");
  }

  private static CompletionException refusal(LoginStatus status, String message) {
    return new CompletionException(new LoginException(status, message));
  }
}
