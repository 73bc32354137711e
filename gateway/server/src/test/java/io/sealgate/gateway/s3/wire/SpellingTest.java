package io.sealgate.gateway.s3.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Any text survives URIs and XML, and no document gets past the parser's limits. */
class SpellingTest {
  @Property(seed = "41")
  void percentEncodingRoundTrips(@ForAll String text) throws S3Exception {
    assertThat(UriCodec.decodePath(UriCodec.encodePath(text))).isEqualTo(text);
    assertThat(URLDecoder.decode(UriCodec.encodeQuery(text), UTF_8)).isEqualTo(text);
  }

  @Property(seed = "42", tries = 300)
  void writtenXmlIsAlwaysWellFormedAndExactWhereItCanBe(
      @ForAll String prefix, @ForAll @IntRange(max = 64) int ascii) throws IOException {
    String text = prefix + (char) ascii + "]]>&<";
    ByteArrayOutputStream document = new ByteArrayOutputStream();
    XmlWriter.document("A").add("B", text).reply().body().writeTo(document);
    String read = XmlElement.parse(document.toByteArray(), "A").required("B");
    assertThat(read).hasSameSizeAs(text);
    assertThat(read.equals(text)).isEqualTo(XmlWriter.canCarry(text));
  }

  @Property(seed = "43", tries = 500)
  void aDamagedDocumentIsReadOrRefused(
      @ForAll @IntRange(max = 79) int position, @ForAll byte value) {
    byte[] document =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?><A xmlns=\"n\"><B>&#34;<![CDATA[x]]></B></A>"
            .getBytes(UTF_8);
    document[position] = value;
    try {
      assertThat(XmlElement.parse(document, "A").name()).isEqualTo("A");
    } catch (S3Exception refused) {
      assertThat(refused.error()).isEqualTo(S3Error.MALFORMED_XML);
    }
  }

  @Test
  void refusesEntitiesAndExcess(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("private"), "private");
    for (String document :
        List.of(
            "<!DOCTYPE A [<!ENTITY e SYSTEM \"" + file.toUri() + "\">]><A>&e;</A>",
            "<!DOCTYPE A [<!ENTITY e \"x\">]><A>&e;</A>",
            "<!DOCTYPE A [" + (char) 1 + "]><A/>",
            "<!DOCTYPE A [<!ELEMENT",
            "<A>&e;</A>",
            "<A>".repeat(20) + "</A>".repeat(20),
            "<A>" + "<B/>".repeat(100_000) + "</A>",
            "<A/><A/>")) {
      assertThatThrownBy(() -> XmlElement.parse(document.getBytes(UTF_8), "A"))
          .hasMessage("MalformedXML");
    }
  }

  @Test
  void readsManyEscapesAfterAByteOrderMark() throws S3Exception {
    String document = Character.toString(0xfeff) + "<A>" + "&amp;".repeat(200_000) + "</A>";
    assertThat(XmlElement.parse(document.getBytes(UTF_8), "A").text()).hasSize(200_000);
  }
}
