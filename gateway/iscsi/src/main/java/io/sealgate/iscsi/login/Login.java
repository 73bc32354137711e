package io.sealgate.iscsi.login;

import static io.sealgate.iscsi.pdu.LoginRequest.FULL_FEATURE_PHASE;
import static io.sealgate.iscsi.pdu.LoginRequest.OPERATIONAL_STAGE;
import static io.sealgate.iscsi.pdu.LoginRequest.SECURITY_STAGE;

import io.sealgate.engine.UnavailableException;
import io.sealgate.iscsi.pdu.LoginRequest;
import io.sealgate.iscsi.pdu.MalformedPduException;
import io.sealgate.iscsi.pdu.PduDecoder;
import io.sealgate.iscsi.pdu.Response;
import io.sealgate.iscsi.pdu.TextReader;
import io.sealgate.iscsi.pdu.TextWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection's way through the login stages (RFC 7143, 6.3). Takes one request at a time, on
 * any thread, and is of no use after it has failed.
 *
 * @param <T> a target
 */
public final class Login<T> {
  /** The one portal group, which every address of the gateway belongs to. */
  public static final int PORTAL_GROUP_TAG = 1;

  /**
   * An authenticated login.
   *
   * @param initiatorPort the initiator's name and ISID, as SCSI writes them
   * @param target always present in a normal session; in discovery, that of the CHAP user
   */
  public record Result<T>(
      String initiatorPort, boolean discovery, Optional<T> target, Parameters parameters) {}

  /** What to answer to a request. */
  public static final class Step<T> {
    private final LoginRequest request;
    private final boolean transit;
    private final byte[] text;
    private final Optional<Result<T>> result;

    private Step(LoginRequest request, boolean transit, byte[] text, Optional<Result<T>> result) {
      this.request = request;
      this.transit = transit;
      this.text = text;
      this.result = result;
    }

    /** Present in the last step, whose response must wait until the session has begun. */
    public Optional<Result<T>> result() {
      return result;
    }

    public Response response(int tsih) {
      return Response.login(request, transit, tsih, text);
    }
  }

  private record Parties<T>(
      Identity identity, Authentication<T> authentication, Negotiation negotiation) {}

  private final Directory<T> directory;
  private final IntSupplier firstBurstBytes;
  private final TextReader reader = new TextReader();
  private final Map<String, String> seen = new HashMap<>();
  private @Nullable LoginRequest first;
  private @Nullable Parties<T> parties;
  private int stage;

  /** Agrees to no longer a first burst than it is told once the initiator has named itself. */
  public Login(Directory<T> directory, IntSupplier firstBurstBytes) {
    this.firstBurstBytes = firstBurstBytes;
    this.directory = directory;
  }

  /** Blocks while it consults the directory. */
  public Step<T> next(LoginRequest request, byte[] text) throws LoginException {
    checkHeader(request);
    try {
      reader.add(text);
      return request.continues()
          ? new Step<>(request, false, new byte[0], Optional.empty())
          : answer(request, reader.take());
    } catch (MalformedPduException e) {
      throw initiatorError(String.valueOf(e.getMessage()));
    } catch (UnavailableException e) {
      throw new LoginException(LoginStatus.SERVICE_UNAVAILABLE, String.valueOf(e.getMessage()));
    }
  }

  private void checkHeader(LoginRequest request) throws LoginException {
    if (first == null) {
      first = request;
      stage = request.stage();
    }
    if (request.lowestVersion() != 0) {
      throw new LoginException(LoginStatus.UNSUPPORTED_VERSION, "only version 0 is supported");
    }
    if (request.isid() != first.isid()
        || request.tsih() != first.tsih()
        || request.connectionId() != first.connectionId()) {
      throw initiatorError("the ISID, TSIH or CID changed");
    }
    int next = request.nextStage();
    boolean movesOn = next > stage && (next == OPERATIONAL_STAGE || next == FULL_FEATURE_PHASE);
    if (request.stage() != stage
        || stage > OPERATIONAL_STAGE
        || (request.transit() && (request.continues() || !movesOn))) {
      throw initiatorError("the login stages are out of order");
    }
  }

  private Step<T> answer(LoginRequest request, Map<String, String> keys)
      throws LoginException, UnavailableException {
    refuseChanges(keys);
    TextWriter out = new TextWriter();
    if (parties == null) {
      parties = meet(Identity.of(keys), out);
    }
    keys.keySet().removeAll(Identity.KEYS);
    keys.remove("InitiatorAlias");

    Map<String, String> securityKeys = extract(keys, Authentication.KEYS);
    Authentication<T> authentication = parties.authentication();
    if (stage == SECURITY_STAGE) {
      authentication.answer(securityKeys, out);
    } else {
      securityKeys.keySet().forEach(key -> out.add(key, Negotiation.REJECT));
      parties.negotiation().declare(out);
    }
    boolean transit = request.transit() && !authentication.isUnderWay();
    Optional<T> target =
        transit || stage != SECURITY_STAGE ? authentication.provenTarget() : Optional.empty();
    parties.negotiation().answer(keys, out);

    byte[] text = out.toBytes();
    if (text.length > PduDecoder.DEFAULT_SEGMENT_BYTES) {
      throw initiatorError("there are too many unknown keys to answer");
    }
    if (transit) {
      stage = request.nextStage();
    }
    if (stage != FULL_FEATURE_PHASE) {
      return new Step<>(request, transit, text, Optional.empty());
    }
    Result<T> result =
        new Result<>(
            "%s,i,0x%012x".formatted(parties.identity().initiatorName(), request.isid()),
            parties.identity().targetName().isEmpty(),
            target,
            parties.negotiation().result());
    return new Step<>(request, true, text, Optional.of(result));
  }

  /** The standard forbids any repetition, but libiscsi gives its names again in each stage. */
  private void refuseChanges(Map<String, String> keys) throws LoginException {
    for (Map.Entry<String, String> pair : keys.entrySet()) {
      String earlier = seen.put(pair.getKey(), pair.getValue());
      if (earlier != null && !earlier.equals(pair.getValue())) {
        throw initiatorError(pair.getKey() + " changed during the login");
      }
    }
  }

  private Parties<T> meet(Identity identity, TextWriter out)
      throws LoginException, UnavailableException {
    Optional<T> target = Optional.empty();
    if (identity.targetName().isPresent()) {
      String name = identity.targetName().get();
      target = directory.named(name);
      if (target.isEmpty()) {
        throw new LoginException(LoginStatus.NOT_FOUND, "there is no such target");
      }
      // Before authentication, since libiscsi resumes at the new portal in the stage that it was
      // in.
      Optional<String> portal = directory.elsewhere(target.get());
      if (portal.isPresent()) {
        throw LoginException.movedTo(portal.get());
      }
      out.add("TargetPortalGroupTag", PORTAL_GROUP_TAG);
    }
    return new Parties<>(
        identity,
        new Authentication<>(directory, target),
        new Negotiation(target.isEmpty(), firstBurstBytes.getAsInt()));
  }

  private static Map<String, String> extract(Map<String, String> keys, Set<String> names) {
    Map<String, String> taken = new HashMap<>(keys);
    taken.keySet().retainAll(names);
    keys.keySet().removeAll(names);
    return taken;
  }

  private static LoginException initiatorError(String message) {
    return new LoginException(LoginStatus.INITIATOR_ERROR, message);
  }
}
