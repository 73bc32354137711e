package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Access;
import io.sealgate.contract.User;
import io.sealgate.gateway.http.RawClient.Response;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every kind of caller against every S3 operation. An operation without a row fails. */
class OperationTableTest extends ServerFixture {
  /** The maker may create buckets and the guest may not; neither has a right on this one. */
  private static final List<String> CALLERS =
      List.of("admin", "auditor", "owner", "writer", "reader", "maker", "guest", "unsigned");

  /** One mark for each of the callers, in their order; then the status for those allowed. */
  private static final String TABLE =
      """
      LIST_BUCKETS                     | + - + + + + + - | 200 | GET /
      PREFLIGHT                        | + + + + + + + + | 400 | OPTIONS /BUCKET/k
      CREATE_BUCKET                    | + - - - - + - - | 200 | PUT /BUCKET-new
      HEAD_BUCKET                      | + - + + + - - - | 200 | HEAD /BUCKET
      DELETE_BUCKET                    | + - + - - - - - | 204 | DELETE /BUCKET
      GET_BUCKET_LOCATION              | + - + + + - - - | 200 | GET /BUCKET?location
      GET_BUCKET_ACL                   | + - + + + - - - | 200 | GET /BUCKET?acl
      PUT_BUCKET_ACL                   | + - + - - - - - | 200 | PUT /BUCKET?acl
      GET_BUCKET_CORS                  | + - + + + - - - | 404 | GET /BUCKET?cors
      PUT_BUCKET_CORS                  | + - + - - - - - | 200 | PUT /BUCKET?cors
      DELETE_BUCKET_CORS               | + - + - - - - - | 204 | DELETE /BUCKET?cors
      GET_BUCKET_ENCRYPTION            | + - + + + - - - | 200 | GET /BUCKET?encryption
      PUT_BUCKET_ENCRYPTION            | + - + - - - - - | 200 | PUT /BUCKET?encryption
      DELETE_BUCKET_ENCRYPTION         | + - + - - - - - | 204 | DELETE /BUCKET?encryption
      GET_BUCKET_LIFECYCLE             | + - + + + - - - | 404 | GET /BUCKET?lifecycle
      PUT_BUCKET_LIFECYCLE             | + - + - - - - - | 200 | PUT /BUCKET?lifecycle
      DELETE_BUCKET_LIFECYCLE          | + - + - - - - - | 204 | DELETE /BUCKET?lifecycle
      GET_BUCKET_OWNERSHIP_CONTROLS    | + - + + + - - - | 404 | GET /BUCKET?ownershipControls
      PUT_BUCKET_OWNERSHIP_CONTROLS    | + - + - - - - - | 200 | PUT /BUCKET?ownershipControls
      DELETE_BUCKET_OWNERSHIP_CONTROLS | + - + - - - - - | 204 | DELETE /BUCKET?ownershipControls
      GET_BUCKET_POLICY                | + - + + + - - - | 404 | GET /BUCKET?policy
      PUT_BUCKET_POLICY                | + - + - - - - - | 204 | PUT /BUCKET?policy
      DELETE_BUCKET_POLICY             | + - + - - - - - | 204 | DELETE /BUCKET?policy
      GET_BUCKET_POLICY_STATUS         | + - + + + - - - | 200 | GET /BUCKET?policyStatus
      GET_PUBLIC_ACCESS_BLOCK          | + - + + + - - - | 404 | GET /BUCKET?publicAccessBlock
      PUT_PUBLIC_ACCESS_BLOCK          | + - + - - - - - | 200 | PUT /BUCKET?publicAccessBlock
      DELETE_PUBLIC_ACCESS_BLOCK       | + - + - - - - - | 204 | DELETE /BUCKET?publicAccessBlock
      GET_BUCKET_TAGGING               | + - + + + - - - | 404 | GET /BUCKET?tagging
      PUT_BUCKET_TAGGING               | + - + - - - - - | 204 | PUT /BUCKET?tagging
      DELETE_BUCKET_TAGGING            | + - + - - - - - | 204 | DELETE /BUCKET?tagging
      GET_BUCKET_VERSIONING            | + - + + + - - - | 200 | GET /BUCKET?versioning
      PUT_BUCKET_VERSIONING            | + - + - - - - - | 200 | PUT /BUCKET?versioning
      GET_OBJECT_LOCK_CONFIGURATION    | + - + + + - - - | 404 | GET /BUCKET?object-lock
      PUT_OBJECT_LOCK_CONFIGURATION    | + - + - - - - - | 200 | PUT /BUCKET?object-lock
      LIST_OBJECTS                     | + - + + + - - - | 200 | GET /BUCKET
      LIST_OBJECTS_V2                  | + - + + + - - - | 200 | GET /BUCKET?list-type=2
      LIST_OBJECT_VERSIONS             | + - + + + - - - | 200 | GET /BUCKET?versions
      LIST_MULTIPART_UPLOADS           | + - + + + - - - | 200 | GET /BUCKET?uploads
      DELETE_OBJECTS                   | + - + + - - - - | 200 | POST /BUCKET?delete
      POST_OBJECT                      | + - + + - - - - | 204 | POST /BUCKET
      SALVAGE                          | + - + + + - - - | 200 | GET /BUCKET?sealgate-salvage=0
      GET_OBJECT                       | + - + + + - - - | 200 | GET /BUCKET/k
      HEAD_OBJECT                      | + - + + + - - - | 200 | HEAD /BUCKET/k
      GET_OBJECT_ATTRIBUTES            | + - + + + - - - | 200 | GET /BUCKET/k?attributes
      PUT_OBJECT                       | + - + + - - - - | 200 | PUT /BUCKET/k
      COPY_OBJECT                      | + - + + - - - - | 200 | PUT /BUCKET/copy
      DELETE_OBJECT                    | + - + + - - - - | 204 | DELETE /BUCKET/k
      GET_OBJECT_ACL                   | + - + + + - - - | 200 | GET /BUCKET/k?acl
      PUT_OBJECT_ACL                   | + - + + - - - - | 200 | PUT /BUCKET/k?acl
      GET_OBJECT_TAGGING               | + - + + + - - - | 200 | GET /BUCKET/k?tagging
      PUT_OBJECT_TAGGING               | + - + + - - - - | 200 | PUT /BUCKET/k?tagging
      DELETE_OBJECT_TAGGING            | + - + + - - - - | 204 | DELETE /BUCKET/k?tagging
      GET_OBJECT_RETENTION             | + - + + + - - - | 404 | GET /BUCKET/k?retention
      PUT_OBJECT_RETENTION             | + - + + - - - - | 200 | PUT /BUCKET/k?retention
      GET_OBJECT_LEGAL_HOLD            | + - + + + - - - | 404 | GET /BUCKET/k?legal-hold
      PUT_OBJECT_LEGAL_HOLD            | + - + - - - - - | 200 | PUT /BUCKET/k?legal-hold
      CREATE_MULTIPART_UPLOAD          | + - + + - - - - | 200 | POST /BUCKET/k?uploads
      UPLOAD_PART                      | + - + + - - - - | 200 | PUT /BUCKET/k?partNumber=2&uploadId=ID
      UPLOAD_PART_COPY                 | + - + + - - - - | 200 | PUT /BUCKET/k?partNumber=2&uploadId=ID
      LIST_PARTS                       | + - + + + - - - | 200 | GET /BUCKET/k?uploadId=ID
      COMPLETE_MULTIPART_UPLOAD        | + - + + - - - - | 200 | POST /BUCKET/k?uploadId=ID
      ABORT_MULTIPART_UPLOAD           | + - + + - - - - | 204 | DELETE /BUCKET/k?uploadId=ID
      """;

  @ParameterizedTest
  @EnumSource
  void eachCallerIsAllowedOrDeniedAsTheTableSays(Operation operation) throws Exception {
    List<String> rows = TABLE.lines().filter(line -> line.startsWith(operation + " ")).toList();
    assertThat(rows).as("rows for %s", operation).hasSize(1);
    String[] cells = rows.getFirst().split(" *\\| *", -1);
    String[] marks = cells[1].split(" ", -1);
    assertThat(marks).hasSameSizeAs(CALLERS);
    store.addUser(User.newBuilder().setName("auditor").setAuditor(true));
    List.of("owner", "writer", "reader")
        .forEach(name -> store.addUser(User.newBuilder().setName(name)));

    for (int column = 0; column < marks.length; column++) {
      String caller = CALLERS.get(column);
      RawRequest request = prepare(operation, cells[3], caller);
      List<String> before = contents();

      Response response =
          caller.equals("unsigned")
              ? send(request.sign().withHeader("authorization", null))
              : send(request.by(caller));

      if (marks[column].equals("+")) {
        assertThat(response.status()).as("%s: %s", caller, response.text()).hasToString(cells[2]);
      } else {
        assertThat(response.outcome())
            .as(caller)
            .isEqualTo(cells[3].startsWith("HEAD") ? "403" : "403 AccessDenied");
        assertThat(contents()).as("after %s was denied", caller).isEqualTo(before);
      }
    }
  }

  /** Makes a bucket in which the request would succeed. */
  private RawRequest prepare(Operation operation, String line, String caller) throws Exception {
    String bucket = "for-" + caller;
    store.createVolume(bucket, "owner");
    store.grant(bucket, "writer", Access.WRITE_ACCESS);
    store.grant(bucket, "reader", Access.READ_ACCESS);
    // Not even a right helps an auditor.
    store.grant(bucket, "auditor", Access.OWNER_ACCESS);
    store.nanos.addAndGet(MemoryCatalog.LEASE.toNanos());
    String key = "/" + bucket + "/k";
    if (operation.name().matches(".*(RETENTION|LEGAL_HOLD)|PUT_OBJECT_LOCK.*")) {
      put("/" + bucket + "?versioning", Documents.VERSIONING);
      put("/" + bucket + "?object-lock", Documents.OBJECT_LOCK);
    }
    if (operation != Operation.DELETE_BUCKET) {
      put(key, "content");
    }
    String upload = send("POST " + key + "?uploads").element("UploadId");
    String etag = put(key + "?partNumber=1&uploadId=" + upload, "part");
    RawRequest request = request(line.replace("=ID", "=" + upload).replace("BUCKET", bucket));
    return switch (operation) {
      case PUT_OBJECT, UPLOAD_PART -> request.body("new");
      case COPY_OBJECT, UPLOAD_PART_COPY -> request.header("x-amz-copy-source", key);
      case PUT_BUCKET_ACL, PUT_OBJECT_ACL -> request.header("x-amz-acl", "private");
      case DELETE_OBJECTS -> document(request, "<Delete><Object><Key>k</Key></Object></Delete>");
      case COMPLETE_MULTIPART_UPLOAD ->
          document(
              request,
              "<CompleteMultipartUpload><Part><PartNumber>1</PartNumber><ETag>"
                  + etag
                  + "</ETag></Part></CompleteMultipartUpload>");
      case POST_OBJECT ->
          caller.equals("unsigned")
              ? new RawForm(bucket, "k").request()
              : new RawForm(bucket, "k").signedBy(caller).request();
      case GET_OBJECT_ATTRIBUTES -> request.header("x-amz-object-attributes", "ETag");
      default ->
          line.startsWith("PUT") && line.contains("?")
              ? request.body(Documents.BY_SUBRESOURCE.get(line.substring(line.indexOf('?') + 1)))
              : request;
    };
  }

  private static RawRequest document(RawRequest request, String xml) throws Exception {
    return request.header("Content-MD5", base64(digest("MD5", xml.getBytes(UTF_8)))).body(xml);
  }

  private List<String> contents() {
    return store.listVolumes().stream()
        .map(volume -> store.bucket(volume.getId()).toString())
        .toList();
  }
}
