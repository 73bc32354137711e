package io.sealgate.gateway.s3;

import io.sealgate.contract.User;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.access.Credential;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.auth.Authenticated;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.store.Catalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * One request's leave to go on. A request can outlast its credential, so the rules that admitted it
 * are kept, and judged again under the next one. For one thread.
 */
final class Pass implements AutoCloseable {
  private static final int RENEWALS = 3;

  /** Throws unless the user may go on. */
  interface Rule {
    void check(User user) throws IOException;
  }

  private final Catalog catalog;
  private final String accessKeyId;
  private final List<Rule> rules = new ArrayList<>(2);
  private Credential credential;
  private boolean changing;

  Pass(Catalog catalog, Authenticated signed) {
    this.catalog = catalog;
    this.accessKeyId = signed.accessKeyId();
    this.credential = signed.credential();
  }

  User user() {
    return credential.user();
  }

  /** For a rule that the present {@link #user} has met, with what was looked up since. */
  void keep(Rule rule) throws IOException {
    rules.add(rule);
    confirm();
  }

  /** For a request that starts again from its lookup. */
  void forgetRules() {
    rules.clear();
  }

  /** Throws if the user has been cut off. It asks the service only when the credential is over. */
  void confirm() throws IOException {
    if (!credential.isCurrent()) {
      boolean wasChanging = changing;
      close();
      renew(wasChanging ? Credential::tryBeginChange : Credential::isCurrent);
      changing = wasChanging;
    }
  }

  /** As {@link #confirm}; and from now on a revoke waits for this request. */
  void beginChange() throws IOException {
    if (changing) {
      confirm();
    } else {
      if (!credential.tryBeginChange()) {
        renew(Credential::tryBeginChange);
      }
      changing = true;
    }
  }

  /** The same reply, which stops short if the user is cut off while it is sent. */
  Reply guarding(Reply reply) {
    return reply.guardedBy(this::confirm);
  }

  @Override
  public void close() {
    if (changing) {
      changing = false;
      credential.endChange();
    }
  }

  private void renew(Predicate<Credential> usable) throws IOException {
    for (int attempt = 0; attempt < RENEWALS; attempt++) {
      Credential next =
          catalog
              .credential(accessKeyId)
              .orElseThrow(
                  () -> S3Error.ACCESS_DENIED.because("The access key is no longer valid."));
      for (Rule rule : rules) {
        rule.check(next.user());
      }
      if (usable.test(next)) {
        credential = next;
        return;
      }
    }
    throw new UnavailableException("credentials are out of date by the time that they arrive");
  }
}
