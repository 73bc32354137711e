package io.sealgate.iscsi.pdu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class PduDecoderTest {
  /** The READ(10) of RFC 7143, A.4, with its digest. */
  private static final byte[] PUBLISHED_READ =
      HexFormat.of()
          .parseHex(
              "01c00000000000000000000000000000"
                  + "14000000000004000000001400000018"
                  + "28000000000000000200000000000000"
                  + "563a96d9");

  private static final byte[] DATA = {1, 2, 3, 4, 5};

  @Test
  void decodesAtEveryFragmentSize() throws Exception {
    byte[] stream = ByteBufUtil.getBytes(Unpooled.wrappedBuffer(withAllParts(), PUBLISHED_READ));
    for (int size = 1; size <= stream.length; size++) {
      EmbeddedChannel channel = withDigests();
      for (int at = 0; at < stream.length; at += size) {
        channel.writeInbound(
            Unpooled.wrappedBuffer(stream, at, Math.min(size, stream.length - at)));
      }

      Pdu first = channel.readInbound();
      assertThat(first.isIntact()).isTrue();
      assertThat(ByteBufUtil.getBytes(first.content())).isEqualTo(DATA);
      first.release();
      ScsiCommand read = new ScsiCommand(channel.readInbound());
      assertThat(read.taskTag()).isEqualTo(0x14000000);
      assertThat(read.acceptedBytes()).isEqualTo(1024);
      assertThat(read.cdb()).startsWith(0x28);
      assertThat(channel.finish()).isFalse();
    }
  }

  @Test
  void noticesAChangeInAnyByte() throws Exception {
    int dataAt = 48 + 8 + 4;
    for (int at = 0; at < withAllParts().length; at++) {
      byte[] damaged = withAllParts();
      damaged[at] ^= 1;
      ByteBuf stream = Unpooled.wrappedBuffer(damaged);
      EmbeddedChannel channel = withDigests();
      if (at < dataAt) {
        assertThatThrownBy(() -> channel.writeInbound(stream))
            .isInstanceOf(MalformedPduException.class);
        assertThat(channel.writeInbound(Unpooled.wrappedBuffer(PUBLISHED_READ))).isFalse();
      } else {
        channel.writeInbound(stream);
        Pdu pdu = channel.readInbound();
        assertThat(pdu.isIntact()).isFalse();
        pdu.release();
      }
      channel.finishAndReleaseAll();
    }
  }

  private static EmbeddedChannel withDigests() throws MalformedPduException {
    PduDecoder decoder = new PduDecoder();
    decoder.configure(new Digests(true, true), 512);
    return new EmbeddedChannel(decoder);
  }

  /** A header, an additional header segment, data and padding, and both digests. */
  private static byte[] withAllParts() {
    byte[] header = new byte[48 + 8];
    header[0] = 1;
    header[4] = 2;
    header[7] = (byte) DATA.length;
    ByteBuf out = Unpooled.wrappedBuffer(new byte[72]).clear();
    for (byte[] part : new byte[][] {header, Arrays.copyOf(DATA, 8)}) {
      CRC32C crc = new CRC32C();
      crc.update(part);
      out.writeBytes(part).writeIntLE((int) crc.getValue());
    }
    return out.array();
  }
}
