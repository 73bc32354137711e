package io.sealgate.iscsi.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.iscsi.login.Directory.Account;
import io.sealgate.iscsi.login.Directory.Accounts;
import io.sealgate.iscsi.pdu.TextWriter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Map;
import java.util.Optional;

/**
 * One CHAP exchange with MD5 (RFC 7143, 12.1.3; RFC 1994). It proves who logs in, and protects
 * nothing that follows: whoever can read or change the connection can read or change the disk.
 */
final class ChapChallenge {
  private static final int MD5 = 5;
  private static final int CHALLENGE_BYTES = 16;
  private static final int LONGEST_CHALLENGE_BYTES = 1024;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final int identifier = RANDOM.nextInt(256);
  private final byte[] challenge = new byte[CHALLENGE_BYTES];

  /** Answers {@code CHAP_A}. */
  ChapChallenge(String algorithms, TextWriter out) throws LoginException {
    if (Values.list(algorithms).stream().noneMatch(a -> Values.number(a, MD5, MD5).isPresent())) {
      throw failure("the initiator does not offer CHAP with MD5");
    }
    RANDOM.nextBytes(challenge);
    out.add("CHAP_A", MD5);
    out.add("CHAP_I", identifier);
    out.add("CHAP_C", Values.hexadecimal(challenge));
  }

  /**
   * Checks the initiator's proof, and only then gives the target's, if it was asked for.
   *
   * @param known empty if the user is unknown, which fails just as a wrong secret does
   */
  void verify(Map<String, String> keys, Optional<Accounts> known, TextWriter out)
      throws LoginException {
    byte[] response = binary(keys, "CHAP_R");
    Accounts accounts =
        known
            .filter(a -> isProof(a.initiator(), keys.getOrDefault("CHAP_N", ""), response))
            .orElseThrow(() -> failure("the CHAP user or secret is wrong"));
    if (keys.containsKey("CHAP_I") || keys.containsKey("CHAP_C")) {
      proveTarget(keys, accounts, out);
    }
  }

  private boolean isProof(Account account, String user, byte[] response) {
    boolean rightSecret = MessageDigest.isEqual(response, proof(identifier, account, challenge));
    boolean rightUser = MessageDigest.isEqual(user.getBytes(UTF_8), account.user().getBytes(UTF_8));
    return rightSecret && rightUser;
  }

  private void proveTarget(Map<String, String> keys, Accounts accounts, TextWriter out)
      throws LoginException {
    int theirIdentifier =
        Values.number(keys.getOrDefault("CHAP_I", ""), 0, 255).orElseThrow(() -> invalid("CHAP_I"));
    byte[] theirChallenge = binary(keys, "CHAP_C");
    // Either would let one side's proof be passed off as the other's (9.2.1).
    if (MessageDigest.isEqual(theirChallenge, challenge)) {
      throw failure("the initiator reflected the target's CHAP challenge");
    }
    if (accounts.target().secret().equals(accounts.initiator().secret())) {
      throw failure("mutual CHAP needs a different secret for each direction");
    }
    out.add("CHAP_N", accounts.target().user());
    out.add(
        "CHAP_R", Values.hexadecimal(proof(theirIdentifier, accounts.target(), theirChallenge)));
  }

  private static byte[] binary(Map<String, String> keys, String key) throws LoginException {
    return Values.binary(keys.getOrDefault(key, ""))
        .filter(bytes -> bytes.length <= LONGEST_CHALLENGE_BYTES)
        .orElseThrow(() -> invalid(key));
  }

  private static byte[] proof(int identifier, Account account, byte[] challenge) {
    try {
      MessageDigest md5 = MessageDigest.getInstance("MD5");
      md5.update((byte) identifier);
      md5.update(account.secret().getBytes(UTF_8));
      return md5.digest(challenge);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this Java runtime has no MD5, which CHAP needs", e);
    }
  }

  private static LoginException invalid(String key) {
    return failure(key + " is missing or invalid");
  }

  private static LoginException failure(String message) {
    return new LoginException(LoginStatus.AUTHENTICATION_FAILURE, message);
  }
}
