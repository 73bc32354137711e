package io.sealgate.sharing.pgp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.stream.Collectors;
import org.bouncycastle.bcpg.ArmoredInputStream;
import org.bouncycastle.bcpg.ArmoredOutputStream;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPLiteralData;
import org.bouncycastle.openpgp.PGPLiteralDataGenerator;
import org.bouncycastle.openpgp.PGPObjectFactory;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;

/** OpenPGP data as files hold it: binary, or armoured with any text around it. */
public final class Armor {
  private static final String BEGIN = "-----BEGIN PGP ";
  private static final String END = "-----END PGP ";

  interface Writing {
    void to(OutputStream out) throws IOException, PGPException;
  }

  private Armor() {}

  /** Takes UTF-8, or the UTF-16 that Windows PowerShell writes, and drops a byte order mark. */
  public static String text(byte[] file) {
    boolean wide = file.length >= 2 && file[0] == (byte) 0xff && file[1] == (byte) 0xfe;
    return new String(file, wide ? StandardCharsets.UTF_16 : UTF_8).replace("\uFEFF", "");
  }

  /** Every packet in the file, or none if it holds no OpenPGP data. */
  static List<Object> packets(byte[] file) throws IOException {
    List<Object> packets = new ArrayList<>();
    for (byte[] block : blocks(file)) {
      PGPObjectFactory objects = new BcPGPObjectFactory(block);
      for (Object next = objects.nextObject(); next != null; next = objects.nextObject()) {
        packets.add(next);
      }
    }
    return packets;
  }

  static List<byte[]> blocks(byte[] file) throws IOException {
    String text = text(file);
    if (!text.contains(BEGIN)) {
      return file.length > 0 && (file[0] & 0x80) != 0 ? List.of(file) : List.of();
    }
    List<byte[]> blocks = new ArrayList<>();
    for (int start = text.indexOf(BEGIN); start >= 0; start = text.indexOf(BEGIN, start + 1)) {
      int end = text.indexOf(END, start);
      if (end < 0) {
        throw new IOException("the armour has no end");
      }
      String lines =
          text.substring(start, end).lines().map(String::strip).collect(Collectors.joining("\n"));
      byte[] block = (lines.strip() + "\n" + END + "-----\n").getBytes(UTF_8);
      try (InputStream in = new ArmoredInputStream(new ByteArrayInputStream(block))) {
        blocks.add(in.readAllBytes());
      }
    }
    return blocks;
  }

  static String write(Writing writing) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (OutputStream out = ArmoredOutputStream.builder().clearHeaders().build(text)) {
      writing.to(out);
    } catch (IOException | PGPException e) {
      throw new KeyException("The OpenPGP key cannot be used: " + e.getMessage() + ".", e);
    }
    return text.toString(UTF_8).replace("\r", "");
  }

  static void writeLiteral(OutputStream out, byte[] content) throws IOException {
    try (OutputStream literal =
        new PGPLiteralDataGenerator()
            .open(out, PGPLiteralData.BINARY, "", content.length, Date.from(Instant.EPOCH))) {
      literal.write(content);
    }
  }
}
