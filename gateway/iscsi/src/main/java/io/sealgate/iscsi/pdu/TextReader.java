package io.sealgate.iscsi.pdu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Gathers {@code key=value} pairs (RFC 7143, 6.1), which may be cut anywhere between PDUs. */
public final class TextReader {
  /** What 6.1 asks of a target with long authentication items, and far more than CHAP needs. */
  private static final int LARGEST_TEXT_BYTES = 64 << 10;

  private static final int MOST_PAIRS = 256;

  private static final Pattern KEY = Pattern.compile("[A-Za-z0-9.+@_#-]{1,63}");

  private final ByteArrayOutputStream gathered = new ByteArrayOutputStream();
  private int totalBytes;
  private int totalPairs;

  /** The limits are on all that this reader is ever given. */
  public void add(byte[] segment) throws MalformedPduException {
    if (segment.length > LARGEST_TEXT_BYTES - totalBytes) {
      throw new MalformedPduException("the text exceeds " + LARGEST_TEXT_BYTES + " bytes");
    }
    totalBytes += segment.length;
    gathered.writeBytes(segment);
  }

  /** The pairs that were added since the last call, in their order. */
  public Map<String, String> take() throws MalformedPduException {
    String text;
    try {
      text = UTF_8.newDecoder().decode(ByteBuffer.wrap(gathered.toByteArray())).toString();
    } catch (CharacterCodingException e) {
      throw new MalformedPduException("the text is not UTF-8");
    }
    gathered.reset();
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String pair : text.split("\0", -1)) {
      if (pair.isEmpty()) {
        continue;
      }
      if (++totalPairs > MOST_PAIRS) {
        throw new MalformedPduException("the text has more than " + MOST_PAIRS + " keys");
      }
      int equals = pair.indexOf('=');
      if (equals < 0 || !KEY.matcher(pair).region(0, equals).matches()) {
        throw new MalformedPduException("the text holds something other than key=value");
      }
      if (pairs.put(pair.substring(0, equals), pair.substring(equals + 1)) != null) {
        throw new MalformedPduException("the text repeats a key");
      }
    }
    return pairs;
  }
}
