package io.sealgate.gateway.s3.documents;

import io.sealgate.contract.ObjectLock;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Retention;
import io.sealgate.contract.RetentionMode;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.IsoTimes;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.XmlElement;
import io.sealgate.gateway.s3.wire.XmlWriter;
import java.time.Instant;
import java.util.Map;

/** Object lock, in XML and in headers. */
public final class LockDocuments {
  public static final String MODE_HEADER = "x-amz-object-lock-mode";
  public static final String UNTIL_HEADER = "x-amz-object-lock-retain-until-date";
  public static final String HOLD_HEADER = "x-amz-object-lock-legal-hold";

  private static final Map<String, RetentionMode> MODES =
      Map.of("GOVERNANCE", RetentionMode.GOVERNANCE, "COMPLIANCE", RetentionMode.COMPLIANCE);
  private static final Map<String, Boolean> HOLDS = Map.of("ON", true, "OFF", false);

  private LockDocuments() {}

  public static ObjectLock readLock(byte[] document) throws S3Exception {
    XmlElement root =
        XmlElement.parse(document, "ObjectLockConfiguration").only("ObjectLockEnabled", "Rule");
    root.choice("ObjectLockEnabled", Map.of("Enabled", true));
    ObjectLock.Builder lock = ObjectLock.newBuilder();
    XmlElement rule = root.child("Rule");
    if (rule != null) {
      XmlElement retention =
          rule.only("DefaultRetention")
              .requiredChild("DefaultRetention")
              .only("Mode", "Days", "Years");
      lock.setDefaultMode(retention.choice("Mode", MODES));
      retention.withInt("Days", lock::setDefaultDays);
      retention.withInt("Years", lock::setDefaultYears);
    }
    return lock.build();
  }

  public static Reply write(ObjectLock lock) {
    XmlWriter xml =
        XmlWriter.document("ObjectLockConfiguration").add("ObjectLockEnabled", "Enabled");
    if (lock.getDefaultMode() != RetentionMode.NO_RETENTION) {
      xml.open("Rule")
          .open("DefaultRetention")
          .add("Mode", lock.getDefaultMode().name())
          .add(
              lock.hasDefaultDays() ? "Days" : "Years",
              lock.hasDefaultDays() ? lock.getDefaultDays() : lock.getDefaultYears());
    }
    return xml.reply();
  }

  /** An empty one has no mode. */
  public static Retention readRetention(byte[] document) throws S3Exception {
    XmlElement root = XmlElement.parse(document, "Retention").only("Mode", "RetainUntilDate");
    return root.children().isEmpty()
        ? Retention.getDefaultInstance()
        : retention(root.choice("Mode", MODES), root.required("RetainUntilDate"));
  }

  public static Reply write(Retention retention) {
    return XmlWriter.document("Retention")
        .add("Mode", retention.getMode().name())
        .add("RetainUntilDate", until(retention))
        .reply();
  }

  public static boolean readHold(byte[] document) throws S3Exception {
    return XmlElement.parse(document, "LegalHold").only("Status").choice("Status", HOLDS);
  }

  public static Reply writeHold(boolean held) {
    return XmlWriter.document("LegalHold").add("Status", spell(held)).reply();
  }

  /** The retention and legal hold that a new object is asked to have. */
  public static ObjectSettings.Builder ofHeaders(S3Request request) throws S3Exception {
    ObjectSettings.Builder settings = ObjectSettings.newBuilder();
    String mode = request.given(MODE_HEADER);
    String until = request.given(UNTIL_HEADER);
    String hold = request.given(HOLD_HEADER);
    if (mode != null || until != null) {
      RetentionMode known = mode == null ? null : MODES.get(mode);
      if (known == null || until == null) {
        throw S3Error.INVALID_ARGUMENT.because(
            "A retention needs a date, and the mode GOVERNANCE or COMPLIANCE.");
      }
      settings.setRetention(retention(known, until));
    }
    if (hold != null) {
      Boolean held = HOLDS.get(hold);
      if (held == null) {
        throw S3Error.INVALID_ARGUMENT.because("A legal hold is ON or OFF.");
      }
      settings.setLegalHold(held);
    }
    return settings;
  }

  /** Both are empty for no retention. */
  public static Map<String, String> asHeaders(Retention retention) {
    boolean none = retention.getMode() == RetentionMode.NO_RETENTION;
    return Map.of(
        MODE_HEADER,
        none ? "" : retention.getMode().name(),
        UNTIL_HEADER,
        none ? "" : until(retention));
  }

  public static String spell(boolean held) {
    return held ? "ON" : "OFF";
  }

  private static Retention retention(RetentionMode mode, String date) throws S3Exception {
    Instant until = IsoTimes.parse(date);
    if (until == null || !until.isAfter(Instant.now())) {
      throw S3Error.INVALID_ARGUMENT.because(
          "A retention must end in the future, at a time in ISO 8601.");
    }
    return Retention.newBuilder().setMode(mode).setUntilEpochMillis(until.toEpochMilli()).build();
  }

  private static String until(Retention retention) {
    return IsoTimes.format(Instant.ofEpochMilli(retention.getUntilEpochMillis()));
  }
}
