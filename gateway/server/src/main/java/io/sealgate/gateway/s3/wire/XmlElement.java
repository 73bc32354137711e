package io.sealgate.gateway.s3.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** An element of a client's document. Namespaces and attributes are dropped. */
public record XmlElement(String name, String text, List<XmlElement> children) {
  private static final int DEEPEST = 8;
  private static final int MOST_ELEMENTS = 100_000;
  private static final String BYTE_ORDER_MARK = "\357\273\277";

  /** Refuses document type declarations, and so every entity but XML's own five. */
  public static XmlElement parse(byte[] document, String root) throws S3Exception {
    String raw = new String(document, ISO_8859_1);
    // Even with them switched off the JDK's parser scans them, and fails unchecked on bad ones.
    if (raw.contains("<!DOCTYPE")) {
      throw S3Error.MALFORMED_XML.because("A document type declaration is not allowed.");
    }
    int start = raw.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    InputStream bytes = new ByteArrayInputStream(document, start, document.length - start);
    // Decoded here, since the JDK's parser reports bad bytes on standard error.
    Reader source = new InputStreamReader(bytes, UTF_8.newDecoder());
    try {
      XmlElement element = read(factory().createXMLStreamReader(source));
      if (!element.name().equals(root)) {
        throw S3Error.MALFORMED_XML.because("The document must be a " + root + " element.");
      }
      return element;
    } catch (XMLStreamException e) {
      throw S3Error.MALFORMED_XML.because("The body is not well-formed XML in UTF-8.");
    }
  }

  public List<XmlElement> children(String childName) {
    return children.stream().filter(child -> child.name().equals(childName)).toList();
  }

  /** The text of the one child of that name, untrimmed, or null if there is none. */
  public @Nullable String optional(String childName) throws S3Exception {
    List<XmlElement> found = children(childName);
    if (found.isEmpty()) {
      return null;
    }
    if (found.size() > 1 || !found.getFirst().children().isEmpty()) {
      throw S3Error.MALFORMED_XML.because(name + " can have one " + childName + ", holding text.");
    }
    return found.getFirst().text();
  }

  public String required(String childName) throws S3Exception {
    String found = optional(childName);
    if (found == null) {
      throw S3Error.MALFORMED_XML.because(name + " has no " + childName + ".");
    }
    return found;
  }

  /** The one child of that name, or null. */
  public @Nullable XmlElement child(String childName) throws S3Exception {
    List<XmlElement> found = children(childName);
    if (found.size() > 1) {
      throw S3Error.MALFORMED_XML.because(name + " can have one " + childName + ".");
    }
    return found.isEmpty() ? null : found.getFirst();
  }

  public XmlElement requiredChild(String childName) throws S3Exception {
    XmlElement found = child(childName);
    if (found == null) {
      throw S3Error.MALFORMED_XML.because(name + " has no " + childName + ".");
    }
    return found;
  }

  /** The trimmed text of each child of that name. */
  public List<String> words(String childName) {
    return children(childName).stream().map(child -> child.text().trim()).toList();
  }

  public @Nullable Long number(String childName) throws S3Exception {
    String found = optional(childName);
    try {
      return found == null ? null : Long.valueOf(found.trim());
    } catch (NumberFormatException e) {
      throw S3Error.MALFORMED_XML.because(childName + " must be a whole number.");
    }
  }

  /** Passes the child's number on, if there is such a child. */
  public void withInt(String childName, IntConsumer setter) throws S3Exception {
    Long found = number(childName);
    if (found != null) {
      if (found != found.intValue()) {
        throw S3Error.MALFORMED_XML.because(childName + " is too large.");
      }
      setter.accept(found.intValue());
    }
  }

  /** False if there is no such child. */
  public boolean flag(String childName) throws S3Exception {
    String found = requireNonNullElse(optional(childName), "false").trim();
    if (!found.equalsIgnoreCase("true") && !found.equalsIgnoreCase("false")) {
      throw S3Error.MALFORMED_XML.because(childName + " must be true or false.");
    }
    return found.equalsIgnoreCase("true");
  }

  /** What the text of a child that is required stands for. */
  public <T> T choice(String childName, Map<String, T> choices) throws S3Exception {
    T chosen = choices.get(required(childName).trim());
    if (chosen == null) {
      throw S3Error.MALFORMED_XML.because(
          childName + " must be one of " + new TreeSet<>(choices.keySet()) + ".");
    }
    return chosen;
  }

  /**
   * Refuses text and any other child, since what it asks for would not take effect. Returns this.
   */
  public XmlElement only(String... childNames) throws S3Exception {
    if (!text.isBlank()) {
      throw S3Error.MALFORMED_XML.because(name + " holds elements, and no text.");
    }
    for (XmlElement child : children) {
      if (!List.of(childNames).contains(child.name())) {
        throw S3Error.NOT_IMPLEMENTED.because(
            child.name() + " in " + name + " is not implemented.");
      }
    }
    return this;
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // These count &amp; and &quot; too, and from JDK 24 are low enough to refuse honest requests.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    return factory;
  }

  private record Open(String name, StringBuilder text, List<XmlElement> children) {
    Open(String name) {
      this(name, new StringBuilder(), new ArrayList<>());
    }
  }

  private static XmlElement read(XMLStreamReader reader) throws XMLStreamException, S3Exception {
    Open document = new Open("");
    Deque<Open> open = new ArrayDeque<>(List.of(document));
    int elements = 0;
    while (reader.hasNext()) {
      switch (reader.next()) {
        case XMLStreamConstants.START_ELEMENT -> {
          if (open.size() > DEEPEST || ++elements > MOST_ELEMENTS) {
            throw S3Error.MALFORMED_XML.because("The document is too deep or too long.");
          }
          open.push(new Open(reader.getLocalName()));
        }
        case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
            open.element().text().append(reader.getText());
        case XMLStreamConstants.END_ELEMENT -> {
          Open done = open.pop();
          open.element()
              .children()
              .add(new XmlElement(done.name(), done.text().toString(), done.children()));
        }

        default -> {}
      }
    }
    return document.children().getFirst();
  }
}
