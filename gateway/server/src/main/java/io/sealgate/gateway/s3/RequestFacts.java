package io.sealgate.gateway.s3;

import static java.util.Objects.requireNonNullElse;

import com.google.common.net.InetAddresses;
import io.sealgate.buckets.VersionIds;
import io.sealgate.buckets.policy.Action;
import io.sealgate.buckets.policy.ConditionKey;
import io.sealgate.buckets.policy.Facts;
import io.sealgate.contract.TagPair;
import io.sealgate.contract.TagSet;
import io.sealgate.contract.User;
import io.sealgate.gateway.s3.auth.Authenticated;
import io.sealgate.gateway.s3.documents.AclDocuments;
import io.sealgate.gateway.s3.documents.LockDocuments;
import io.sealgate.gateway.s3.documents.TagDocuments;
import io.sealgate.gateway.s3.sse.CustomerKey;
import io.sealgate.gateway.s3.sse.Protection;
import io.sealgate.gateway.s3.wire.IsoTimes;
import io.sealgate.gateway.s3.wire.S3Exception;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a policy sees. A header that would not take effect is not shown, so it can meet no
 * condition.
 */
record RequestFacts(Authoriser asked, User user, Resource resource, Need need) implements Facts {
  /** What a multipart upload is begun with, and its parts are then judged by. */
  static final List<String> UPLOAD_HEADERS =
      Stream.concat(
              AclDocuments.GRANT_HEADERS.keySet().stream(),
              Stream.of(
                  AclDocuments.CANNED_HEADER,
                  TagDocuments.HEADER,
                  LockDocuments.MODE_HEADER,
                  LockDocuments.UNTIL_HEADER,
                  LockDocuments.HOLD_HEADER,
                  Protection.HEADER,
                  Protection.KEY_ID_HEADER,
                  CustomerKey.PREFIX + "algorithm",
                  "x-amz-storage-class"))
          .toList();

  private static final Set<Operation> LISTINGS =
      Set.of(
          Operation.LIST_OBJECTS,
          Operation.LIST_OBJECTS_V2,
          Operation.LIST_OBJECT_VERSIONS,
          Operation.LIST_MULTIPART_UPLOADS);

  private static final Set<Action> PARTS_OF_AN_UPLOAD =
      Set.of(
          Action.PUT_OBJECT,
          Action.PUT_OBJECT_ACL,
          Action.PUT_OBJECT_TAGGING,
          Action.PUT_OBJECT_RETENTION,
          Action.PUT_OBJECT_LEGAL_HOLD);

  @Override
  public List<String> of(ConditionKey.Named named) {
    return switch (named.key()) {
      case EXISTING_OBJECT_TAG ->
          valuesOf(named.tag(), resource.found().getObject().getSettings().getTags());
      case REQUEST_OBJECT_TAG -> valuesOf(named.tag(), requestedTags());
      case REQUEST_OBJECT_TAG_KEYS ->
          requestedTags().getTagsList().stream().map(TagPair::getKey).toList();
      default -> Stream.ofNullable(single(named.key())).map(String::valueOf).toList();
    };
  }

  private @Nullable Object single(ConditionKey key) {
    Operation operation = asked.operation();
    Authenticated.Signing signing = asked.signed().signing();
    boolean anonymous = VolumeRights.isAnonymous(user);
    return switch (key) {
      case CURRENT_TIME -> Instant.now().truncatedTo(ChronoUnit.SECONDS);
      case EPOCH_TIME -> Instant.now().getEpochSecond();
      case PRINCIPAL_ARN -> anonymous ? null : "arn:aws:iam:::user/" + user.getName();
      case PRINCIPAL_TYPE -> anonymous ? "Anonymous" : "User";
      case USER_NAME, USER_ID -> anonymous ? null : user.getName();
      case REFERER -> asked.request().given("referer");
      case USER_AGENT -> asked.request().given("user-agent");
      case SOURCE_IP -> InetAddresses.toAddrString(asked.peer().address());
      case SECURE_TRANSPORT -> asked.peer().usesTls();
      case TLS_VERSION -> asked.peer().usesTls() ? asked.peer().tlsVersion() : null;
      case AUTH_TYPE -> signing == null ? null : signing.place();
      case SIGNATURE_VERSION -> signing == null ? null : signing.version();
      case SIGNATURE_AGE ->
          signing == null || signing.age() == null ? null : signing.age().toMillis();
      case CONTENT_SHA256 -> asked.signed().payloadHash();
      // Whether a key is missing is a listing of that key.
      case PREFIX ->
          need.action() == Action.LIST_BUCKET && !resource.key().isEmpty()
              ? resource.key()
              : listed("prefix");
      case DELIMITER -> listed("delimiter");
      case MAX_KEYS -> listed("max-keys");
      case VERSION_ID ->
          resource.address().hasVersion() ? VersionIds.of(resource.address().getVersion()) : null;
      case COPY_SOURCE ->
          operation.copies() && need.action() == Action.PUT_OBJECT
              ? CopySource.plainly(asked.request())
              : null;
      case OBJECT_CREATION_OPERATION ->
          need.action() == Action.PUT_OBJECT ? createsObject(operation) : null;
      case IF_MATCH -> condition("if-match");
      // Any other value lets an object be overwritten, which is what such a policy is there to
      // stop.
      case IF_NONE_MATCH -> "*".equals(condition("if-none-match")) ? "*" : null;
      case METADATA_DIRECTIVE -> operation == Operation.COPY_OBJECT ? headerOf(key) : null;
      case OBJECT_LOCK_MODE -> header(LockDocuments.MODE_HEADER);
      case OBJECT_LOCK_LEGAL_HOLD -> header(LockDocuments.HOLD_HEADER);
      case OBJECT_LOCK_RETAIN_UNTIL_DATE -> retainedUntil();
      case OBJECT_LOCK_REMAINING_RETENTION_DAYS -> remainingDays();
      case ACL,
          GRANT_FULL_CONTROL,
          GRANT_READ,
          GRANT_READ_ACP,
          GRANT_WRITE,
          GRANT_WRITE_ACP,
          ENCRYPTION,
          KMS_KEY_ID,
          CUSTOMER_ALGORITHM,
          STORAGE_CLASS ->
          headerOf(key);
      case EXISTING_OBJECT_TAG, REQUEST_OBJECT_TAG, REQUEST_OBJECT_TAG_KEYS -> null;
    };
  }

  private static boolean createsObject(Operation operation) {
    return operation == Operation.PUT_OBJECT
        || operation == Operation.POST_OBJECT
        || operation == Operation.COPY_OBJECT
        || operation == Operation.COMPLETE_MULTIPART_UPLOAD;
  }

  private @Nullable String condition(String name) {
    return createsObject(asked.operation()) || asked.operation() == Operation.DELETE_OBJECT
        ? asked.request().given(name)
        : null;
  }

  private @Nullable String listed(String parameter) {
    return LISTINGS.contains(asked.operation()) ? asked.request().query().get(parameter) : null;
  }

  private @Nullable Instant retainedUntil() {
    return IsoTimes.parse(requireNonNullElse(header(LockDocuments.UNTIL_HEADER), ""));
  }

  private @Nullable Long remainingDays() {
    Instant until = retainedUntil();
    return until == null
        ? null
        : Math.ceilDiv(
            Duration.between(Instant.now(), until).toSeconds(), Duration.ofDays(1).toSeconds());
  }

  private TagSet requestedTags() {
    try {
      return TagDocuments.ofHeader(header(TagDocuments.HEADER));
    } catch (S3Exception refusedLater) {
      return TagSet.getDefaultInstance();
    }
  }

  private static List<String> valuesOf(String key, TagSet tags) {
    return tags.getTagsList().stream()
        .filter(tag -> tag.getKey().equals(key))
        .map(TagPair::getValue)
        .toList();
  }

  private @Nullable String headerOf(ConditionKey key) {
    return header(key.text().substring("s3:".length()));
  }

  private @Nullable String header(String name) {
    String instead = need.headers().get(name);
    if (instead != null) {
      return instead.isEmpty() ? null : instead;
    }
    return takesEffect(name) ? asked.request().given(name) : null;
  }

  private boolean takesEffect(String header) {
    Operation operation = asked.operation();
    if (operation == Operation.PUT_OBJECT_ACL || operation == Operation.PUT_BUCKET_ACL) {
      return header.equals(AclDocuments.CANNED_HEADER)
          || AclDocuments.GRANT_HEADERS.containsKey(header);
    }
    return operation.action() == Action.PUT_OBJECT && PARTS_OF_AN_UPLOAD.contains(need.action());
  }
}
