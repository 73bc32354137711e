package io.sealgate.buffers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.AbstractByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.util.IllegalReferenceCountException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(booleans = {false, true})
class WipingAllocatorTest {
  private final boolean direct;
  private final List<ByteBuf> lent = new ArrayList<>();
  private final WipingAllocator allocator = new WipingAllocator(new WatchedPool());
  private final byte[] secret = new byte[20_001];

  WipingAllocatorTest(boolean direct) {
    this.direct = direct;
    new Random(1).nextBytes(secret);
  }

  @AfterEach
  void allMemoryCameBackZeroed() {
    assertThat(lent).isNotEmpty();
    for (ByteBuf memory : lent) {
      assertThat(memory.refCnt()).isEqualTo(1);
      assertThat(ByteBufUtil.getBytes(memory, 0, memory.capacity())).containsOnly(0);
    }
  }

  @Test
  void aSliceKeepsItsBytesUntilItTooIsReleased() {
    ByteBuf whole = buffer(secret.length).writeBytes(secret);
    ByteBuf slice = whole.readRetainedSlice(secret.length);
    whole.release();
    assertThat(ByteBufUtil.getBytes(slice)).isEqualTo(secret);
    slice.release();
    assertThatThrownBy(() -> slice.getBytes(0, new byte[1]))
        .isInstanceOf(IllegalReferenceCountException.class);
  }

  @Test
  void growingCopyingAndDiscardingLeaveNothingBehind() {
    ByteBuf growing = buffer(8).writeBytes(secret, 0, 8).writeBytes(secret, 8, secret.length - 8);
    ByteBuf copy = growing.copy();
    growing.skipBytes(10_000).discardReadBytes().clear().release();
    assertThat(ByteBufUtil.getBytes(copy)).isEqualTo(secret);
    assertThat(copy.isDirect()).isEqualTo(direct);
    copy.release();
  }

  @Test
  void readsAndWritesAsAnyOtherBuffer() {
    Consumer<ByteBuf> fill =
        buffer ->
            buffer
                .writeByte(0x81)
                .writeShort(0x8283)
                .writeShortLE(0x8485)
                .writeMedium(0x868788)
                .writeMediumLE(0x898a8b)
                .writeInt(0x8c8d8e8f)
                .writeIntLE(0x90919293)
                .writeLong(0x9495969798999a9bL)
                .writeLongLE(0x9c9d9e9fa0a1a2a3L)
                .writeBytes(ByteBuffer.wrap(secret));
    ByteBuf ours = buffer(4);
    ByteBuf plain = Unpooled.buffer();
    fill.accept(ours);
    fill.accept(plain);
    assertThat(ours.nioBuffer()).isEqualTo(plain.nioBuffer());
    assertThat(numbers(ours)).isEqualTo(numbers(plain));
    ours.release();
  }

  private static List<Number> numbers(ByteBuf buffer) {
    return List.of(
        buffer.readByte(),
        buffer.readShort(),
        buffer.readShortLE(),
        buffer.readUnsignedMedium(),
        buffer.readUnsignedMediumLE(),
        buffer.readInt(),
        buffer.readIntLE(),
        buffer.readLong(),
        buffer.readLongLE());
  }

  private ByteBuf buffer(int capacity) {
    return direct ? allocator.directBuffer(capacity) : allocator.heapBuffer(capacity);
  }

  /** Holds a reference of its own to all that it lends, to look at it afterwards. */
  private final class WatchedPool extends AbstractByteBufAllocator {
    @Override
    public boolean isDirectBufferPooled() {
      return false;
    }

    @Override
    protected ByteBuf newHeapBuffer(int initialCapacity, int maxCapacity) {
      return watch(Unpooled.buffer(initialCapacity, maxCapacity));
    }

    @Override
    protected ByteBuf newDirectBuffer(int initialCapacity, int maxCapacity) {
      return watch(Unpooled.directBuffer(initialCapacity, maxCapacity));
    }

    private ByteBuf watch(ByteBuf memory) {
      lent.add(memory);
      return memory.retain();
    }
  }
}
