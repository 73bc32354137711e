package io.sealgate.gateway.s3.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.gateway.http.Reply;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Writes a reply's document, which is well-formed whatever the text. */
public final class XmlWriter {
  private static final String NAMESPACE = " xmlns=\"http://s3.amazonaws.com/doc/2006-03-01/\"";
  private static final char REPLACEMENT = 0xfffd;

  private final StringBuilder xml =
      new StringBuilder(512).append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  private final Deque<String> open = new ArrayDeque<>();

  private XmlWriter() {}

  public static XmlWriter document(String root) {
    return new XmlWriter().open(root, NAMESPACE);
  }

  /** S3's errors and its answers to forms have no namespace, and some clients rely on that. */
  public static XmlWriter plainDocument(String root) {
    return new XmlWriter().open(root);
  }

  /** XML 1.0 has no spelling for most control characters; they are written as U+FFFD. */
  public static boolean canCarry(String text) {
    return text.chars().allMatch(XmlWriter::canCarry);
  }

  private static boolean canCarry(int c) {
    return c >= ' ' ? c <= REPLACEMENT : c == '\t' || c == '\n' || c == '\r';
  }

  public XmlWriter open(String name) {
    return open(name, "");
  }

  /** {@code attributes} is markup, with a leading space: never a client's text. */
  public XmlWriter open(String name, String attributes) {
    xml.append('<').append(name).append(attributes).append('>');
    open.push(name);
    return this;
  }

  public XmlWriter close() {
    xml.append("</").append(open.pop()).append('>');
    return this;
  }

  public XmlWriter add(String name, String text) {
    return open(name).text(text).close();
  }

  public XmlWriter text(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '&' -> xml.append("&amp;");
        case '<' -> xml.append("&lt;");
        case '>' -> xml.append("&gt;");
        case '"' -> xml.append("&quot;");
        // A parser would turn a bare carriage return into a line feed.
        case '\r' -> xml.append("&#13;");
        default -> xml.append(canCarry(c) ? c : REPLACEMENT);
      }
    }
    return this;
  }

  public XmlWriter add(String name, long number) {
    return add(name, Long.toString(number));
  }

  public XmlWriter add(String name, boolean truth) {
    return add(name, Boolean.toString(truth));
  }

  public XmlWriter addUnlessEmpty(String name, String text) {
    return text.isEmpty() ? this : add(name, text);
  }

  public XmlWriter addEach(String name, List<String> texts) {
    texts.forEach(text -> add(name, text));
    return this;
  }

  public XmlWriter addTime(String name, long epochSeconds) {
    return add(name, IsoTimes.format(Instant.ofEpochSecond(epochSeconds)));
  }

  public XmlWriter addEtag(String etag) {
    return add("ETag", Texts.quoted(etag));
  }

  public XmlWriter addUser(String name, String user) {
    return open(name).add("ID", user).add("DisplayName", user).close();
  }

  public Reply reply() {
    return reply(HttpResponseStatus.OK);
  }

  /** Closes whatever is open. */
  public Reply reply(HttpResponseStatus status) {
    while (!open.isEmpty()) {
      close();
    }
    return Reply.of(status, HttpHeaderValues.APPLICATION_XML, xml.toString().getBytes(UTF_8));
  }
}
