package io.sealgate.iscsi.login;

import io.sealgate.iscsi.pdu.Digests;
import io.sealgate.iscsi.pdu.PduDecoder;
import io.sealgate.iscsi.pdu.TextWriter;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Answers operational keys (RFC 7143, section 13). The target offers none itself, so a key that the
 * initiator leaves out, or gives a bad value, keeps the standard's default.
 */
public final class Negotiation {
  public static final String SEGMENT_KEY = "MaxRecvDataSegmentLength";
  public static final String REJECT = "Reject";
  public static final String NOT_UNDERSTOOD = "NotUnderstood";

  private static final int SEGMENT_BYTES = 256 << 10;
  private static final int FIRST_BURST_BYTES = 256 << 10;
  private static final int MAX_BURST_BYTES = 1 << 20;
  private static final int OUTSTANDING_R2TS = 4;
  private static final int SHORTEST_BYTES = 512;
  private static final int LONGEST_BYTES = (1 << 24) - 1;
  private static final String CRC32C = "CRC32C";

  private final int receiveSegmentBytes;
  private final int mostFirstBurstBytes;
  private boolean declared;
  private boolean headerDigest;
  private boolean dataDigest;
  private int sendSegmentBytes = PduDecoder.DEFAULT_SEGMENT_BYTES;
  private boolean initialR2t = true;
  private boolean immediateData = true;
  private int firstBurstBytes = 64 << 10;
  private int maxBurstBytes = 256 << 10;
  private int outstandingR2ts = 1;

  Negotiation(boolean discovery, int mostFirstBurstBytes) {
    this.mostFirstBurstBytes = Math.min(mostFirstBurstBytes, FIRST_BURST_BYTES);
    // Discovery needs no password, so it gets no large buffers.
    receiveSegmentBytes = discovery ? PduDecoder.DEFAULT_SEGMENT_BYTES : SEGMENT_BYTES;
  }

  /** The longest segment to send to an initiator that declared this. Empty for a bad value. */
  public static OptionalInt sendSegmentBytes(String declared) {
    OptionalInt bytes = Values.number(declared, SHORTEST_BYTES, LONGEST_BYTES);
    return bytes.isEmpty() ? bytes : OptionalInt.of(Math.min(bytes.getAsInt(), SEGMENT_BYTES));
  }

  /** Whether a key is one that only a login can set. */
  public static boolean isForLogin(String key) {
    return !new Negotiation(false, FIRST_BURST_BYTES).answer(key, "").equals(NOT_UNDERSTOOD);
  }

  void answer(Map<String, String> offers, TextWriter out) throws LoginException {
    // FirstBurstLength may not exceed this one, whichever comes first.
    String maxBurst = offers.remove("MaxBurstLength");
    if (maxBurst != null) {
      out.add("MaxBurstLength", answer("MaxBurstLength", maxBurst));
    }
    String segment = offers.remove(SEGMENT_KEY);
    if (segment != null) {
      sendSegmentBytes =
          sendSegmentBytes(segment)
              .orElseThrow(() ->
                  new LoginException(LoginStatus.INITIATOR_ERROR, SEGMENT_KEY + " is invalid"));
    }
    offers.forEach((key, value) -> out.add(key, answer(key, value)));
  }

  /** States the target's own limit, once. */
  void declare(TextWriter out) {
    if (!declared) {
      declared = true;
      out.add(SEGMENT_KEY, receiveSegmentBytes);
    }
  }

  Parameters result() {
    return new Parameters(
        new Digests(headerDigest, dataDigest),
        sendSegmentBytes,
        receiveSegmentBytes,
        initialR2t,
        immediateData,
        Math.min(firstBurstBytes, maxBurstBytes),
        maxBurstBytes,
        outstandingR2ts);
  }

  private String answer(String key, String offer) {
    return switch (key) {
      case "HeaderDigest" -> digest(offer, on -> headerDigest = on);
      case "DataDigest" -> digest(offer, on -> dataDigest = on);
      case "InitialR2T" -> asOffered(offer, on -> initialR2t = on);
      case "ImmediateData" -> asOffered(offer, on -> immediateData = on);
      case "MaxBurstLength" -> length(offer, MAX_BURST_BYTES, bytes -> maxBurstBytes = bytes);
      case "FirstBurstLength" ->
          length(
              offer,
              Math.min(mostFirstBurstBytes, maxBurstBytes),
              bytes -> firstBurstBytes = bytes);
      case "MaxOutstandingR2T" ->
          lesser(
              Values.number(offer, 1, 65535), OUTSTANDING_R2TS, count -> outstandingR2ts = count);
      case "MaxConnections" -> lesser(Values.number(offer, 1, 65535), 1);
      case "ErrorRecoveryLevel" -> lesser(Values.number(offer, 0, 2), 0);
      case "DefaultTime2Retain" -> lesser(Values.number(offer, 0, 3600), 0);
      // The greater wins, and the target needs no wait.
      case "DefaultTime2Wait" -> lesser(Values.number(offer, 0, 3600), 3600);
      case "iSCSIProtocolLevel" -> lesser(Values.number(offer, 0, 31), 1);
      case "DataPDUInOrder", "DataSequenceInOrder" -> always(offer, "Yes");
      case "TaskReporting" -> firstOf(offer, Set.of("RFC3720"));
      // Markers are obsolete, but may not be answered with NotUnderstood (13.25).
      case "IFMarker", "OFMarker", "RDMAExtensions" -> always(offer, "No");
      case "IFMarkInt", "OFMarkInt" -> REJECT;
      case "SendTargets", "TargetAlias", "TargetAddress", "TargetPortalGroupTag" -> REJECT;
      default -> NOT_UNDERSTOOD;
    };
  }

  private static String digest(String offer, Consumer<Boolean> keep) {
    String chosen = firstOf(offer, Set.of(CRC32C, "None"));
    keep.accept(chosen.equals(CRC32C));
    return chosen;
  }

  private static String firstOf(String offer, Set<String> supported) {
    return Values.list(offer).stream().filter(supported::contains).findFirst().orElse(REJECT);
  }

  private static String asOffered(String offer, Consumer<Boolean> keep) {
    Optional<Boolean> value = Values.yesOrNo(offer);
    value.ifPresent(keep);
    return value.isPresent() ? offer : REJECT;
  }

  private static String always(String offer, String answer) {
    return Values.yesOrNo(offer).isPresent() ? answer : REJECT;
  }

  private static String length(String offer, int ours, IntConsumer keep) {
    return lesser(Values.number(offer, SHORTEST_BYTES, LONGEST_BYTES), ours, keep);
  }

  private static String lesser(OptionalInt offer, int ours) {
    return lesser(offer, ours, unused -> {});
  }

  private static String lesser(OptionalInt offer, int ours, IntConsumer keep) {
    if (offer.isEmpty()) {
      return REJECT;
    }
    int result = Math.min(offer.getAsInt(), ours);
    keep.accept(result);
    return Integer.toString(result);
  }
}
