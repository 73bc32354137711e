package io.sealgate.gateway.s3.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sealgate.gateway.access.Credential;
import io.sealgate.gateway.access.Credentials;
import io.sealgate.gateway.s3.auth.Authenticated.Signing;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.UriCodec;
import io.sealgate.gateway.store.Catalog;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds who signed a request. Thread-safe. It does not stop a captured request from being sent
 * again while its time is valid: that takes TLS.
 */
public final class Authenticator {
  private static final String PAYLOAD_HASH = "x-amz-content-sha256";
  private static final String UNSIGNED = "UNSIGNED-PAYLOAD";
  private static final Duration LARGEST_SKEW = Duration.ofMinutes(15);
  private static final int MOST_CACHED_KEYS = 4096;

  private record KeyName(String accessKeyId, String scope) {}

  private final Catalog catalog;
  private final Clock clock;
  private final Map<KeyName, SigningKey> signingKeys = new ConcurrentHashMap<>();

  public Authenticator(Catalog catalog, Clock clock) {
    this.catalog = catalog;
    this.clock = clock;
  }

  public Authenticated authenticate(S3Request request, boolean hasBody) throws IOException {
    if (V2Claim.isIn(request)) {
      return authenticateV2(request);
    }
    return Claim.isIn(request) ? authenticateV4(request, hasBody) : anonymous(request);
  }

  public Authenticated anonymous(S3Request request) throws IOException {
    return new Authenticated(
        Credentials.ANONYMOUS,
        catalog.credential(Credentials.ANONYMOUS).orElseThrow(),
        optionalHash(request),
        SignatureChain.none(),
        null);
  }

  /**
   * Checks who signed a form's policy, and not what that says. The fields' names are in lower case.
   */
  public Authenticated authenticateForm(Map<String, String> fields) throws IOException {
    String policy = fields.get("policy");
    boolean v4 = fields.containsKey("x-amz-signature") || fields.containsKey("x-amz-credential");
    if (policy == null
        && !v4
        && !fields.containsKey("awsaccesskeyid")
        && !fields.containsKey("signature")) {
      return new Authenticated(
          Credentials.ANONYMOUS,
          catalog.credential(Credentials.ANONYMOUS).orElseThrow(),
          UNSIGNED,
          SignatureChain.none(),
          null);
    }
    if (policy != null && v4) {
      Claim claim = Claim.ofForm(fields);
      Credential credential = credential(claim.accessKeyId());
      requireMatch(
          new SigningKey(credential.secretAccessKey(), claim.scope())
              .signed(policy, claim.signature()));
      return admitted(
          claim.accessKeyId(),
          credential,
          UNSIGNED,
          new Signing(Claim.ALGORITHM, Signing.IN_FORM, ageOf(claim)));
    }
    String accessKeyId = fields.get("awsaccesskeyid");
    String signature = fields.get("signature");
    if (policy == null || accessKeyId == null || signature == null) {
      throw S3Error.INVALID_ARGUMENT.because(
          "A signed form needs a policy, an access key and a signature.");
    }
    Credential credential = credential(accessKeyId);
    requireMatch(V2Claim.signs(credential.secretAccessKey(), policy.getBytes(UTF_8), signature));
    return admitted(
        accessKeyId, credential, UNSIGNED, new Signing(V2Claim.VERSION, Signing.IN_FORM, null));
  }

  private Authenticated authenticateV2(S3Request request) throws IOException {
    V2Claim claim = V2Claim.of(request, clock.instant());
    Credential credential = credential(claim.accessKeyId());
    requireMatch(claim.isSignedWith(credential.secretAccessKey(), request));
    return admitted(claim.accessKeyId(), credential, optionalHash(request), claim.signing());
  }

  private static Authenticated admitted(
      String accessKeyId, Credential credential, String payloadHash, Signing signing) {
    credential.noteUse();
    return new Authenticated(accessKeyId, credential, payloadHash, SignatureChain.none(), signing);
  }

  private static String optionalHash(S3Request request) {
    return requireNonNullElse(request.header(PAYLOAD_HASH), UNSIGNED);
  }

  private static void requireMatch(boolean matches) throws S3Exception {
    if (!matches) {
      throw S3Error.SIGNATURE_DOES_NOT_MATCH.because(
          "The signature does not match the request. Check the secret access key.");
    }
  }

  static void checkSkew(Duration age) throws S3Exception {
    if (age.abs().compareTo(LARGEST_SKEW) > 0) {
      throw S3Error.REQUEST_TIME_TOO_SKEWED.because(
          "The request's time is more than 15 minutes from the server's.");
    }
  }

  private Authenticated authenticateV4(S3Request request, boolean hasBody) throws IOException {
    Claim claim = Claim.of(request);
    checkTime(claim);
    checkCoverage(request, claim);
    String payloadHash = payloadHash(request, claim, hasBody);
    Credential credential = credential(claim.accessKeyId());
    KeyName name = new KeyName(claim.accessKeyId(), claim.scope());
    SigningKey cached = signingKeys.get(name);
    SigningKey key =
        cached != null ? cached : new SigningKey(credential.secretAccessKey(), claim.scope());
    // Most clients sign the path as S3 would spell it; a few sign it as they sent it.
    requireMatch(
        signed(key, request, UriCodec.encodePath(request.path()), claim, payloadHash)
            || signed(key, request, request.rawPath(), claim, payloadHash));
    if (cached == null) {
      if (signingKeys.size() >= MOST_CACHED_KEYS) {
        signingKeys.clear();
      }
      signingKeys.put(name, key);
    }
    credential.noteUse();
    return new Authenticated(
        claim.accessKeyId(),
        credential,
        payloadHash,
        new SignatureChain(key, claim.timestamp(), claim.scope(), claim.signature()),
        new Signing(
            Claim.ALGORITHM,
            claim.validity() == null ? Signing.IN_HEADER : Signing.IN_QUERY,
            ageOf(claim)));
  }

  private Credential credential(String accessKeyId) throws IOException {
    Optional<Credential> found =
        Texts.isIdentifier(accessKeyId) ? catalog.credential(accessKeyId) : Optional.empty();
    return found.orElseThrow(() ->
        S3Error.INVALID_ACCESS_KEY_ID.because(
            "The access key is unknown or expired, or its user is disabled."));
  }

  private static boolean signed(
      SigningKey key, S3Request request, String path, Claim claim, String payloadHash) {
    String hash = CanonicalRequest.sha256Hex(request, path, claim, payloadHash);
    return key.signed(
        String.join("\n", Claim.ALGORITHM, claim.timestamp(), claim.scope(), hash),
        claim.signature());
  }

  private Duration ageOf(Claim claim) {
    return Duration.between(claim.time(), clock.instant());
  }

  private void checkTime(Claim claim) throws S3Exception {
    Duration age = ageOf(claim);
    Duration validity = claim.validity();
    if (validity == null) {
      checkSkew(age);
    } else if (age.compareTo(validity) > 0) {
      throw S3Error.ACCESS_DENIED.because("Request has expired.");
    } else if (age.negated().compareTo(LARGEST_SKEW) > 0) {
      throw S3Error.ACCESS_DENIED.because("Request is not valid yet.");
    }
  }

  /** Otherwise whoever holds a presigned upload could add x-amz-copy-source, and read with it. */
  private static void checkCoverage(S3Request request, Claim claim) throws S3Exception {
    for (Map.Entry<String, String> header : request.headers()) {
      if (header.getKey().regionMatches(true, 0, "x-amz-", 0, 6)) {
        String name = header.getKey().toLowerCase(Locale.ROOT);
        if (!name.equals(PAYLOAD_HASH) && !claim.signedHeaders().contains(name)) {
          throw S3Error.ACCESS_DENIED.because("The header " + name + " is not signed.");
        }
      }
    }
  }

  private static String payloadHash(S3Request request, Claim claim, boolean hasBody)
      throws S3Exception {
    String header = request.header(PAYLOAD_HASH);
    if (claim.validity() != null) {
      return header != null && claim.signedHeaders().contains(PAYLOAD_HASH)
          ? header
          : requireNonNullElse(request.query().get("X-Amz-Content-Sha256"), UNSIGNED);
    }
    if (header == null && hasBody) {
      throw S3Error.INVALID_REQUEST.because("A request with a body needs " + PAYLOAD_HASH + ".");
    }
    return requireNonNullElse(header, SignatureChain.EMPTY_SHA256);
  }
}
