package io.sealgate.iscsi.login;

import io.sealgate.engine.UnavailableException;
import io.sealgate.iscsi.pdu.TextWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The security stage: chooses a method, and runs it. */
final class Authentication<T> {
  static final Set<String> KEYS =
      Set.of("AuthMethod", "CHAP_A", "CHAP_I", "CHAP_C", "CHAP_N", "CHAP_R");

  private enum State {
    NO_METHOD,
    CHAP,
    DONE
  }

  private final Directory<T> directory;
  private final boolean discovery;
  private final boolean required;
  private Optional<T> target;
  private State state = State.NO_METHOD;
  private @Nullable ChapChallenge challenge;

  /** For a login to a target or, without one, for discovery. */
  Authentication(Directory<T> directory, Optional<T> target) {
    this.directory = directory;
    this.target = target;
    discovery = target.isEmpty();
    required = target.flatMap(directory::accountsOf).isPresent();
  }

  /** Takes the security keys of one request, if it had any. */
  void answer(Map<String, String> keys, TextWriter out)
      throws LoginException, UnavailableException {
    String methods = keys.get("AuthMethod");
    String algorithms = keys.get("CHAP_A");
    String user = keys.get("CHAP_N");
    if (state == State.NO_METHOD && methods != null) {
      chooseMethod(Values.list(methods), out);
      if (state == State.CHAP && algorithms != null) {
        challenge = new ChapChallenge(algorithms, out);
      }
    } else if (state == State.CHAP && challenge == null && algorithms != null) {
      challenge = new ChapChallenge(algorithms, out);
    } else if (state == State.CHAP && challenge != null && user != null) {
      Optional<T> claimed =
          ofUser(user)
              .filter(found -> target.map(asked -> directory.isSame(asked, found)).orElse(true));
      challenge.verify(keys, claimed.flatMap(directory::accountsOf), out);
      target = claimed;
      state = State.DONE;
    } else if (!keys.isEmpty()) {
      throw failure("the authentication keys are out of order");
    }
  }

  /** Whether the initiator must stay in the security stage for another step. */
  boolean isUnderWay() {
    return state == State.CHAP;
  }

  /**
   * Fails unless the initiator has proved all that it must.
   *
   * @return the target that it may use or, in discovery, the one whose user it is
   */
  Optional<T> provenTarget() throws LoginException {
    if (state == State.CHAP || (required && state != State.DONE)) {
      throw failure("the target needs CHAP");
    }
    return target;
  }

  private void chooseMethod(List<String> offered, TextWriter out) throws LoginException {
    if (offered.contains("CHAP") && (required || discovery)) {
      state = State.CHAP;
      out.add("AuthMethod", "CHAP");
    } else if (offered.contains("None") && !required) {
      state = State.DONE;
      out.add("AuthMethod", "None");
    } else {
      throw failure(required ? "the target needs CHAP" : "no authentication method is shared");
    }
  }

  private Optional<T> ofUser(String user) throws UnavailableException {
    return Identity.isName(user) ? directory.ofUser(user) : Optional.empty();
  }

  private static LoginException failure(String message) {
    return new LoginException(LoginStatus.AUTHENTICATION_FAILURE, message);
  }
}
