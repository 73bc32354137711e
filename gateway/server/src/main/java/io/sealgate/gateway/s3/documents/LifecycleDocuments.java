package io.sealgate.gateway.s3.documents;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Booleans;
import io.sealgate.contract.Lifecycle;
import io.sealgate.contract.LifecycleRule;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.IsoTimes;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.XmlElement;
import io.sealgate.gateway.s3.wire.XmlWriter;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lifecycle rules in XML. There is one storage class, and so no transition. */
public final class LifecycleDocuments {
  private static final String LARGER = "ObjectSizeGreaterThan";
  private static final String SMALLER = "ObjectSizeLessThan";
  private static final String NONCURRENT = "NoncurrentVersionExpiration";
  private static final String ABORT = "AbortIncompleteMultipartUpload";
  private static final String MARKERS = "ExpiredObjectDeleteMarker";

  private LifecycleDocuments() {}

  public static Lifecycle read(byte[] document) throws S3Exception {
    Lifecycle.Builder lifecycle = Lifecycle.newBuilder();
    for (XmlElement given :
        XmlElement.parse(document, "LifecycleConfiguration").only("Rule").children()) {
      given.only("ID", "Status", "Prefix", "Filter", "Expiration", NONCURRENT, ABORT);
      LifecycleRule.Builder rule =
          lifecycle
              .addRulesBuilder()
              .setId(requireNonNullElse(given.optional("ID"), ""))
              .setEnabled(given.choice("Status", Map.of("Enabled", true, "Disabled", false)));
      readFilter(given, rule);
      readExpiration(given.child("Expiration"), rule);
      XmlElement noncurrent = given.child(NONCURRENT);
      if (noncurrent != null) {
        noncurrent.only("NoncurrentDays", "NewerNoncurrentVersions").required("NoncurrentDays");
        noncurrent.withInt("NoncurrentDays", rule::setNoncurrentDays);
        noncurrent.withInt("NewerNoncurrentVersions", rule::setNoncurrentKept);
      }
      XmlElement abort = given.child(ABORT);
      if (abort != null) {
        abort.only("DaysAfterInitiation").required("DaysAfterInitiation");
        abort.withInt("DaysAfterInitiation", rule::setAbortUploadsAfterDays);
      }
    }
    return lifecycle.build();
  }

  private static void readFilter(XmlElement given, LifecycleRule.Builder rule) throws S3Exception {
    String barePrefix = given.optional("Prefix");
    XmlElement filter = given.child("Filter");
    if (filter == null && barePrefix != null) {
      rule.setBarePrefix(true).setPrefix(barePrefix);
      return;
    }
    if (filter == null || barePrefix != null || filter.children().size() > 1) {
      throw S3Error.MALFORMED_XML.because(
          "A rule has either a Prefix or a Filter, and a Filter needs And for more than one condition.");
    }
    XmlElement and = filter.only("And", "Prefix", "Tag", LARGER, SMALLER).child("And");
    XmlElement conditions = and == null ? filter : and.only("Prefix", "Tag", LARGER, SMALLER);
    Optional.ofNullable(conditions.optional("Prefix")).ifPresent(rule::setPrefix);
    Optional.ofNullable(conditions.number(LARGER)).ifPresent(rule::setLargerThanBytes);
    Optional.ofNullable(conditions.number(SMALLER)).ifPresent(rule::setSmallerThanBytes);
    rule.addAllTags(TagDocuments.inside(conditions).getTagsList());
  }

  private static void readExpiration(@Nullable XmlElement expiration, LifecycleRule.Builder rule)
      throws S3Exception {
    if (expiration == null) {
      return;
    }
    if (expiration.only("Days", "Date", MARKERS).children().size() != 1) {
      throw S3Error.MALFORMED_XML.because(
          "An Expiration has one of Days, Date and " + MARKERS + ".");
    }
    expiration.withInt("Days", rule::setExpireAfterDays);
    String date = expiration.optional("Date");
    if (date != null) {
      Instant time = IsoTimes.parse(date);
      if (time == null) {
        throw S3Error.MALFORMED_XML.because("A Date must be a time in ISO 8601.");
      }
      rule.setExpireAtEpochSeconds(time.getEpochSecond());
    }
    if (expiration.child(MARKERS) != null) {
      rule.setExpireLoneMarkers(expiration.flag(MARKERS));
    }
  }

  public static Reply write(Lifecycle lifecycle) {
    XmlWriter xml = XmlWriter.document("LifecycleConfiguration");
    for (LifecycleRule rule : lifecycle.getRulesList()) {
      writeFilter(xml.open("Rule").add("ID", rule.getId()), rule);
      xml.add("Status", rule.getEnabled() ? "Enabled" : "Disabled");
      switch (rule.getExpirationCase()) {
        case EXPIRE_AFTER_DAYS ->
            xml.open("Expiration").add("Days", rule.getExpireAfterDays()).close();
        case EXPIRE_AT_EPOCH_SECONDS ->
            xml.open("Expiration").addTime("Date", rule.getExpireAtEpochSeconds()).close();
        case EXPIRE_LONE_MARKERS ->
            xml.open("Expiration").add(MARKERS, rule.getExpireLoneMarkers()).close();
        case EXPIRATION_NOT_SET -> {}
      }
      if (rule.hasNoncurrentDays()) {
        xml.open(NONCURRENT).add("NoncurrentDays", rule.getNoncurrentDays());
        if (rule.hasNoncurrentKept()) {
          xml.add("NewerNoncurrentVersions", rule.getNoncurrentKept());
        }
        xml.close();
      }
      if (rule.hasAbortUploadsAfterDays()) {
        xml.open(ABORT).add("DaysAfterInitiation", rule.getAbortUploadsAfterDays()).close();
      }
      xml.close();
    }
    return xml.reply();
  }

  private static void writeFilter(XmlWriter xml, LifecycleRule rule) {
    if (rule.getBarePrefix()) {
      xml.add("Prefix", rule.getPrefix());
      return;
    }
    boolean several =
        rule.getTagsCount()
                + Booleans.countTrue(
                    rule.hasPrefix(), rule.hasLargerThanBytes(), rule.hasSmallerThanBytes())
            > 1;
    xml.open("Filter");
    if (several) {
      xml.open("And");
    }
    if (rule.hasPrefix()) {
      xml.add("Prefix", rule.getPrefix());
    }
    TagDocuments.addAll(xml, rule.getTagsList());
    if (rule.hasLargerThanBytes()) {
      xml.add(LARGER, rule.getLargerThanBytes());
    }
    if (rule.hasSmallerThanBytes()) {
      xml.add(SMALLER, rule.getSmallerThanBytes());
    }
    if (several) {
      xml.close();
    }
    xml.close();
  }
}
