package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.sealgate.contract.Acl;
import io.sealgate.contract.AclGrant;
import io.sealgate.contract.Lifecycle;
import io.sealgate.contract.TagSet;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.documents.AclDocuments;
import io.sealgate.gateway.s3.documents.BucketDocuments;
import io.sealgate.gateway.s3.documents.LifecycleDocuments;
import io.sealgate.gateway.s3.documents.TagDocuments;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.XmlElement;
import io.sealgate.gateway.s3.wire.XmlWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/** A client's XML is refused, or is within the limits and reads the same when written again. */
@Tag("full")
@Timeout(60)
class DocumentFuzzTest {
  private static final String COMPLETION = "CompleteMultipartUpload";
  private static final String POLICY = "AccessControlPolicy";
  private static final String CONFIGURATION = "CreateBucketConfiguration";
  private static final String LIFECYCLE = "LifecycleConfiguration";
  private static final String DELETE = "Delete";

  static List<byte[]> seeds() throws IOException {
    XmlWriter completion = XmlWriter.document(COMPLETION);
    completion
        .open("Part")
        .add("PartNumber", 1)
        .addEtag("0a")
        .add("ChecksumCRC32", "AAAAAA==")
        .close();
    completion.open("Part").add("PartNumber", 10_000).addEtag("1b");
    XmlWriter delete = XmlWriter.document(DELETE).add("Quiet", true);
    delete.open("Object").add("Key", "a<ü>&\r").add("VersionId", "null").addEtag("0a");
    XmlWriter policy =
        XmlWriter.document(POLICY).addUser("Owner", "admin").open("AccessControlList");
    policy.open("Grant").addUser("Grantee", "admin").add("Permission", "FULL_CONTROL");
    XmlWriter lifecycle = XmlWriter.document(LIFECYCLE).open("Rule").add("Status", "Enabled");
    lifecycle
        .open("Expiration")
        .add("Days", 3)
        .close()
        .open("Filter")
        .open("And")
        .add("Prefix", "a")
        .add("ObjectSizeLessThan", 9);
    return List.of(
        bytesOf(lifecycle),
        bytesOf(completion),
        bytesOf(delete),
        bytesOf(policy),
        bytesOf(
            XmlWriter.document(CONFIGURATION)
                .add("LocationConstraint", "eu")
                .open("Tags")
                .open("Tag")
                .add("Key", "k=")
                .add("Value", "& +")),
        "<?xml version='1.1'?><!--a--><s:Delete xmlns:s='n' b='&#x41;'><?c d?><![CDATA[e]]></s:Delete>"
            .getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest
  void parse(byte[] input) throws IOException {
    String text = new String(input, ISO_8859_1);
    String root =
        Stream.of(COMPLETION, POLICY, CONFIGURATION, LIFECYCLE)
            .filter(text::contains)
            .findFirst()
            .orElse(DELETE);
    try {
      XmlElement document = XmlElement.parse(input, root);
      assertThat(document.name()).isEqualTo(root);
      assertThat(depthOf(document)).isLessThanOrEqualTo(8);
      switch (root) {
        case COMPLETION -> checkCompletion(ChosenPart.parse(input));
        case POLICY -> checkAcl(AclDocuments.read(input, "admin"));
        case CONFIGURATION -> checkTags(BucketDocuments.readCreation(input));
        case LIFECYCLE -> checkLifecycle(LifecycleDocuments.read(input));
        default -> checkDeletions(document);
      }
    } catch (S3Exception refused) {
      Heads.checkRefusal(refused);
    }
  }

  private static void checkCompletion(List<ChosenPart> parts) throws S3Exception {
    assertThat(parts.stream().map(ChosenPart::number))
        .isNotEmpty()
        .isSorted()
        .doesNotHaveDuplicates()
        .allMatch(number -> number >= 1 && number <= 10_000);
    assertThat(ChosenPart.etagOf(parts)).matches("[0-9a-f]{32}-" + parts.size());
  }

  private static void checkAcl(Acl acl) throws IOException {
    assertThat(
            AclDocuments.read(bytesOf(AclDocuments.write(acl, "admin", "admin")), "admin")
                .getGrantsList())
        .map(AclGrant::getPermission)
        .isEqualTo(acl.getGrantsList().stream().map(AclGrant::getPermission).toList());
  }

  private static void checkTags(TagSet tags) throws S3Exception {
    assertThat(TagDocuments.ofHeader(TagDocuments.asHeader(tags))).isEqualTo(tags);
  }

  private static void checkLifecycle(Lifecycle rules) throws IOException {
    byte[] written = bytesOf(LifecycleDocuments.write(rules));
    assertThat(bytesOf(LifecycleDocuments.write(LifecycleDocuments.read(written))))
        .isEqualTo(written);
  }

  /** The reply repeats each key, so it must be well-formed whatever the key. */
  private static void checkDeletions(XmlElement document) throws IOException {
    List<ObjectDeletes.Entry> entries = ObjectDeletes.entries(document);
    assertThat(entries).hasSameSizeAs(document.children("Object"));
    for (ObjectDeletes.Entry entry : entries) {
      String key = entry.key();
      assertThat(echoed(key).equals(key)).isEqualTo(XmlWriter.canCarry(key));
    }
  }

  private static String echoed(String text) throws IOException {
    try {
      return XmlElement.parse(bytesOf(XmlWriter.document("A").add("B", text)), "A").required("B");
    } catch (S3Exception e) {
      throw new AssertionError("our own document was refused", e);
    }
  }

  private static int depthOf(XmlElement element) {
    return 1 + element.children().stream().mapToInt(DocumentFuzzTest::depthOf).max().orElse(0);
  }

  private static byte[] bytesOf(XmlWriter xml) throws IOException {
    return bytesOf(xml.reply());
  }

  private static byte[] bytesOf(Reply reply) throws IOException {
    ByteArrayOutputStream document = new ByteArrayOutputStream();
    reply.body().writeTo(document);
    return document.toByteArray();
  }
}
