package io.sealgate.gateway.s3.form;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.sealgate.gateway.s3.documents.TagDocuments;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.UriCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A POST form, read up to its file. Fields after the file are ignored, as in S3. */
public final class Form implements AutoCloseable {
  public static final String REDIRECT = "success_action_redirect";
  public static final String STATUS = "success_action_status";

  private static final int MOST_BYTES_BEFORE_FILE = 32 << 10;
  private static final int LONGEST_TYPE = 256;
  private static final int MOST_FIELDS = 128;
  private static final int MOST_DRAINED_BYTES = 64 << 10;

  private static final Pattern BOUNDARY =
      Pattern.compile(
          "(?i)multipart/form-data\\s*;(?:.*;)?\\s*boundary=(?:\"([^\"]{1,70})\"|([^\\s;\"]{1,70}))\\s*(?:;.*)?");
  private static final Pattern PARAMETER =
      Pattern.compile(";\\s*+([\\w*]++)=(?:\"([^\"]*+)\"|([^;]*+))");

  private static final Set<String> SIGNING_FIELDS =
      Set.of("x-amz-algorithm", "x-amz-credential", "x-amz-date", "x-amz-signature");
  private static final Set<String> STANDARD_HEADERS =
      Set.of(
          "cache-control",
          "content-disposition",
          "content-encoding",
          "content-language",
          "content-md5",
          "content-type",
          "expires");

  private final PartStream parts;
  private final Map<String, String> fields = new LinkedHashMap<>();
  private int leftBytes = MOST_BYTES_BEFORE_FILE;

  /** Reads nothing yet. */
  public Form(S3Request request, InputStream body) throws S3Exception {
    Matcher type = BOUNDARY.matcher(requireNonNullElse(request.header("content-type"), ""));
    if (type.regionEnd() > LONGEST_TYPE || !type.matches()) {
      throw S3Error.MALFORMED_POST_REQUEST.because(
          "A POST to a bucket must be multipart/form-data, with a boundary.");
    }
    parts = new PartStream(body, requireNonNullElse(type.group(1), type.group(2)));
  }

  /** Returns them by lower-case name, with the file's name put into the key. Call it once. */
  public Map<String, String> readFields() throws IOException {
    readPart();
    while (!parts.isLast()) {
      parts.next();
      Map<String, String> disposition = readHeaders();
      String name = disposition.getOrDefault("name", "").toLowerCase(Locale.ROOT);
      if (name.equals("file")) {
        String path = disposition.getOrDefault("filename", "");
        String filename =
            path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        fields.computeIfPresent("key", (field, key) -> withFilename(key, filename));
        return fields;
      }
      if (fields.put(name, decode(readPart())) != null || fields.size() > MOST_FIELDS) {
        throw S3Error.INVALID_ARGUMENT.because("A form can have 128 fields, each of them once.");
      }
    }
    throw S3Error.INVALID_ARGUMENT.because("The form has no field named file.");
  }

  /** The PUT that the form stands for. Its query has the fields that say how to answer. */
  public S3Request asUpload(S3Request post) throws S3Exception {
    String key = fields.getOrDefault("key", "");
    Names.checkKey(key);
    HttpHeaders headers = new DefaultHttpHeaders();
    for (String name : List.of("host", "referer", "user-agent")) {
      headers.add(name, post.headers().getAll(name));
    }
    for (Map.Entry<String, String> field : fields.entrySet()) {
      String name = field.getKey().equals("acl") ? "x-amz-acl" : field.getKey();
      if (STANDARD_HEADERS.contains(name)
          || (name.startsWith("x-amz-") && !SIGNING_FIELDS.contains(name))) {
        headers.set(Texts.headerName(name), Texts.headerValue(field.getValue()));
      }
    }
    String tagging = fields.get("tagging");
    if (tagging != null) {
      headers.set(
          TagDocuments.HEADER, TagDocuments.asHeader(TagDocuments.read(tagging.getBytes(UTF_8))));
    }
    List<Query.Parameter> answer =
        Stream.of(REDIRECT, STATUS)
            .filter(fields::containsKey)
            .map(name -> new Query.Parameter(name, requireNonNull(fields.get(name))))
            .toList();
    String path = (post.path().endsWith("/") ? post.path() : post.path() + '/') + key;
    return new S3Request(
        post.method(),
        UriCodec.encodePath(path),
        path,
        new Query(answer),
        headers,
        post.bucket(),
        key);
  }

  /** The content, whose reads fail unless its length is within the limits. */
  public InputStream file(FormPolicy.Limits limits) {
    return new InputStream() {
      private long lengthBytes;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = parts.read(into, offset, length);
        lengthBytes += Math.max(0, count);
        if (lengthBytes > limits.mostBytes()) {
          throw S3Error.ENTITY_TOO_LARGE.because(
              "The file is larger than the form's policy allows.");
        }
        if (count < 0) {
          if (lengthBytes < limits.leastBytes()) {
            throw S3Error.ENTITY_TOO_SMALL.because(
                "The file is smaller than the form's policy allows.");
          }
          parts.drain(MOST_DRAINED_BYTES);
        }
        return count;
      }
    };
  }

  @Override
  public void close() {
    parts.close();
  }

  /** Stops once the key is too long, so that many variables cannot make it huge. */
  private static String withFilename(String key, String filename) {
    StringJoiner joined = new StringJoiner(filename);
    for (String piece : Splitter.on("${filename}").split(key)) {
      if (joined.length() <= MOST_BYTES_BEFORE_FILE) {
        joined.add(piece);
      }
    }
    return joined.toString();
  }

  /** Returns the parameters of the part's Content-Disposition. */
  private Map<String, String> readHeaders() throws IOException {
    Map<String, String> parameters = new HashMap<>();
    boolean wellFormed = readLine().isBlank();
    for (String line = readLine(); !line.isEmpty(); line = readLine()) {
      if (line.toLowerCase(Locale.ROOT).startsWith("content-disposition:")) {
        PARAMETER
            .matcher(line)
            .results()
            .forEach(found ->
                parameters.putIfAbsent(
                    found.group(1).toLowerCase(Locale.ROOT),
                    found.group(2) != null ? found.group(2) : found.group(3).trim()));
      }
    }
    if (!wellFormed || !parameters.containsKey("name")) {
      throw malformed();
    }
    return parameters;
  }

  private String readLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = parts.read(); next != '\n'; next = parts.read()) {
      if (next < 0) {
        throw malformed();
      }
      spend(1);
      line.write(next);
    }
    return decode(line.toByteArray()).stripTrailing();
  }

  private byte[] readPart() throws IOException {
    byte[] content = parts.readNBytes(leftBytes + 1);
    spend(content.length);
    return content;
  }

  private void spend(int bytes) throws S3Exception {
    leftBytes -= bytes;
    if (leftBytes < 0) {
      throw S3Error.MAX_POST_PRE_DATA_LENGTH_EXCEEDED.because(
          "A form can have at most 32 KiB before its file.");
    }
  }

  private static String decode(byte[] bytes) throws S3Exception {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw S3Error.MALFORMED_POST_REQUEST.because("A form's fields must be UTF-8.");
    }
  }

  private static S3Exception malformed() {
    return S3Error.MALFORMED_POST_REQUEST.because(
        "A part of the form has no name, or malformed headers.");
  }
}
