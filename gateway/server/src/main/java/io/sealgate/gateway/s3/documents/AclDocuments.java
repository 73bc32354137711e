package io.sealgate.gateway.s3.documents;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.buckets.AclRules;
import io.sealgate.contract.Acl;
import io.sealgate.contract.AclGrant;
import io.sealgate.contract.AclGrant.Grantee;
import io.sealgate.contract.AclGrant.Permission;
import io.sealgate.contract.UserRef;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.XmlElement;
import io.sealgate.gateway.s3.wire.XmlWriter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** ACLs, in XML and in headers. What is read names users by name alone. */
public final class AclDocuments {
  public static final String CANNED_HEADER = "x-amz-acl";
  public static final String FOR_BUCKET_OWNER = "bucket-owner-full-control";

  /** Each header, and what it grants. */
  public static final SortedMap<String, Permission> GRANT_HEADERS =
      Collections.unmodifiableSortedMap(
          new TreeMap<>(
              Map.of(
                  "x-amz-grant-read", Permission.READ,
                  "x-amz-grant-write", Permission.WRITE,
                  "x-amz-grant-read-acp", Permission.READ_ACP,
                  "x-amz-grant-write-acp", Permission.WRITE_ACP,
                  "x-amz-grant-full-control", Permission.FULL_CONTROL)));

  private static final String GROUPS = "http://acs.amazonaws.com/groups/";
  private static final String ALL_USERS = GROUPS + "global/AllUsers";
  private static final String AUTHENTICATED_USERS = GROUPS + "global/AuthenticatedUsers";
  private static final String TYPE =
      " xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xsi:type=";

  private static final Map<String, Permission> PERMISSIONS =
      GRANT_HEADERS.values().stream()
          .collect(Collectors.toUnmodifiableMap(Permission::name, each -> each));

  private AclDocuments() {}

  /** Null if the request has no such header. */
  public static @Nullable Acl ofHeaders(S3Request request, String owner, String bucketOwner)
      throws S3Exception {
    Acl.Builder acl = Acl.newBuilder();
    for (Map.Entry<String, Permission> header : GRANT_HEADERS.entrySet()) {
      for (String grantee :
          Texts.split(requireNonNullElse(request.header(header.getKey()), ""), ',')) {
        int equals = grantee.indexOf('=');
        acl.addGrants(
            grant(
                grantee.substring(0, Math.max(0, equals)).trim(),
                Texts.unquoted(grantee.substring(equals + 1)),
                header.getValue()));
      }
    }
    String canned = request.given(CANNED_HEADER);
    if (canned == null) {
      return acl.getGrantsCount() == 0 ? null : acl.build();
    }
    if (acl.getGrantsCount() > 0) {
      throw S3Error.INVALID_REQUEST.because("A request can have a canned ACL or grants, not both.");
    }
    return Acl.newBuilder()
        .addAllGrants(
            Stream.concat(
                    canned(canned, owner, bucketOwner).stream(),
                    Stream.of(toUser(owner, Permission.FULL_CONTROL)))
                .toList())
        .build();
  }

  /** What it grants besides the owner's full control. */
  private static List<AclGrant> canned(String name, String owner, String bucketOwner)
      throws S3Exception {
    return switch (name) {
      case "private" -> List.of();
      case "public-read" -> List.of(toGroup(Grantee.ALL_USERS, Permission.READ));
      case "public-read-write" ->
          List.of(
              toGroup(Grantee.ALL_USERS, Permission.READ),
              toGroup(Grantee.ALL_USERS, Permission.WRITE));
      case "authenticated-read" -> List.of(toGroup(Grantee.AUTHENTICATED_USERS, Permission.READ));
      case "bucket-owner-read", FOR_BUCKET_OWNER ->
          owner.equals(bucketOwner)
              ? List.of()
              : List.of(
                  toUser(
                      bucketOwner,
                      name.equals(FOR_BUCKET_OWNER) ? Permission.FULL_CONTROL : Permission.READ));
      case "aws-exec-read", "log-delivery-write" ->
          throw S3Error.NOT_IMPLEMENTED.because(
              "The ACL " + name + " is for Amazon's own services.");
      default -> throw S3Error.INVALID_ARGUMENT.because("There is no canned ACL of that name.");
    };
  }

  public static Acl read(byte[] document, String owner) throws S3Exception {
    XmlElement root =
        XmlElement.parse(document, "AccessControlPolicy").only("Owner", "AccessControlList");
    XmlElement named = root.child("Owner");
    if (named != null && !requireNonNullElse(named.optional("ID"), owner).trim().equals(owner)) {
      throw S3Error.ACCESS_DENIED.because("An ACL cannot change the owner.");
    }
    Acl.Builder acl = Acl.newBuilder();
    for (XmlElement grant : root.requiredChild("AccessControlList").only("Grant").children()) {
      List<XmlElement> names =
          grant.requiredChild("Grantee").children().stream()
              .filter(child -> !child.name().equals("DisplayName"))
              .toList();
      Permission permission = PERMISSIONS.get(grant.required("Permission").trim());
      if (names.size() != 1 || permission == null) {
        throw S3Error.MALFORMED_ACL.because(
            "A grant needs a permission, and a grantee with an ID or a URI.");
      }
      acl.addGrants(grant(names.getFirst().name(), names.getFirst().text().trim(), permission));
    }
    return acl.build();
  }

  public static Reply write(Acl acl, String owner, String bucketOwner) {
    XmlWriter xml =
        XmlWriter.document("AccessControlPolicy").addUser("Owner", owner).open("AccessControlList");
    for (AclGrant grant : acl.getGrantsList()) {
      xml.open("Grant");
      if (AclRules.isPublic(grant)) {
        xml.open("Grantee", TYPE + "\"Group\"")
            .add("URI", grant.getGrantee() == Grantee.ALL_USERS ? ALL_USERS : AUTHENTICATED_USERS);
      } else {
        String name = grant.getGrantee() == Grantee.USER ? grant.getUser().getName() : bucketOwner;
        xml.open("Grantee", TYPE + "\"CanonicalUser\"").add("ID", name).add("DisplayName", name);
      }
      xml.close().add("Permission", grant.getPermission().name()).close();
    }
    return xml.reply();
  }

  private static AclGrant grant(String kind, String value, Permission permission)
      throws S3Exception {
    return switch (kind.toLowerCase(Locale.ROOT)) {
      case "id" -> toUser(value, permission);
      case "uri" -> {
        if (!value.equals(ALL_USERS) && !value.equals(AUTHENTICATED_USERS)) {
          throw (value.startsWith(GROUPS) ? S3Error.NOT_IMPLEMENTED : S3Error.INVALID_ARGUMENT)
              .because("An ACL's groups are AllUsers and AuthenticatedUsers.");
        }
        yield toGroup(
            value.equals(ALL_USERS) ? Grantee.ALL_USERS : Grantee.AUTHENTICATED_USERS, permission);
      }
      case "emailaddress" ->
          throw S3Error.UNRESOLVABLE_GRANT_BY_EMAIL_ADDRESS.because(
              "Users have no e-mail addresses: give the name as the ID.");
      default -> throw S3Error.INVALID_ARGUMENT.because("A grantee is named by an id or a uri.");
    };
  }

  private static AclGrant toUser(String name, Permission permission) {
    return AclGrant.newBuilder()
        .setUser(UserRef.newBuilder().setName(name))
        .setPermission(permission)
        .build();
  }

  private static AclGrant toGroup(Grantee group, Permission permission) {
    return AclGrant.newBuilder().setGrantee(group).setPermission(permission).build();
  }
}
