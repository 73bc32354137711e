package io.sealgate.buffers;

import io.netty.buffer.AbstractReferenceCountedByteBuf;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.GatheringByteChannel;
import java.nio.channels.ScatteringByteChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Pooled memory that is zeroed before the pool gets it back.
 *
 * <p>It has a reference count of its own, which its slices share. Netty's WrappedByteBuf would be
 * shorter, but slices of one are released, and its memory is regrown, behind its back.
 */
final class WipedBuffer extends AbstractReferenceCountedByteBuf {
  private static final byte[] ZEROS = new byte[8 << 10];

  private final WipingAllocator allocator;
  private ByteBuf memory;

  WipedBuffer(WipingAllocator allocator, ByteBuf memory, int maxCapacity) {
    super(maxCapacity);
    this.allocator = allocator;
    this.memory = memory;
  }

  @Override
  protected void deallocate() {
    wipeAndRelease(memory);
  }

  @Override
  public ByteBuf capacity(int newCapacity) {
    checkNewCapacity(newCapacity);
    ByteBuf old = memory;
    if (newCapacity != old.capacity()) {
      memory = allocator.take(old.isDirect(), newCapacity);
      memory.setBytes(0, old, 0, Math.min(old.capacity(), newCapacity));
      trimIndicesToCapacity(newCapacity);
      wipeAndRelease(old);
    }
    return this;
  }

  @Override
  public int capacity() {
    return memory.capacity();
  }

  @Override
  public ByteBuf copy(int index, int length) {
    checkIndex(index, length);
    return new WipedBuffer(allocator, allocator.take(isDirect(), length), maxCapacity())
        .writeBytes(this, index, length);
  }

  @Override
  public ByteBufAllocator alloc() {
    return allocator;
  }

  /** Nothing may reach the pooled buffer and keep it. */
  @Override
  public @Nullable ByteBuf unwrap() {
    return null;
  }

  @Override
  @SuppressWarnings("deprecation") // Netty still asks every buffer for it.
  public ByteOrder order() {
    return ByteOrder.BIG_ENDIAN;
  }

  private static void wipeAndRelease(ByteBuf pooled) {
    int length = pooled.capacity();
    if (pooled.hasArray()) {
      Arrays.fill(pooled.array(), pooled.arrayOffset(), pooled.arrayOffset() + length, (byte) 0);
    } else {
      // Netty's setZero stores eight bytes at a time.
      for (int at = 0; at < length; at += ZEROS.length) {
        pooled.setBytes(at, ZEROS, 0, Math.min(ZEROS.length, length - at));
      }
    }
    pooled.release();
  }

  /** After the last release, the pool may have lent the same buffer to someone else. */
  private ByteBuf live() {
    ensureAccessible();
    return memory;
  }

  @Override
  public boolean isDirect() {
    return memory.isDirect();
  }

  @Override
  public boolean hasArray() {
    return memory.hasArray();
  }

  @Override
  public byte[] array() {
    return live().array();
  }

  @Override
  public int arrayOffset() {
    return memory.arrayOffset();
  }

  @Override
  public boolean hasMemoryAddress() {
    return memory.hasMemoryAddress();
  }

  @Override
  public long memoryAddress() {
    return live().memoryAddress();
  }

  @Override
  public boolean isContiguous() {
    return memory.isContiguous();
  }

  @Override
  public int nioBufferCount() {
    return memory.nioBufferCount();
  }

  @Override
  public ByteBuffer nioBuffer(int index, int length) {
    return live().nioBuffer(index, length);
  }

  @Override
  public ByteBuffer internalNioBuffer(int index, int length) {
    return live().internalNioBuffer(index, length);
  }

  @Override
  public ByteBuffer[] nioBuffers(int index, int length) {
    return live().nioBuffers(index, length);
  }

  @Override
  public ByteBuf getBytes(int index, ByteBuf into, int at, int length) {
    live().getBytes(index, into, at, length);
    return this;
  }

  @Override
  public ByteBuf getBytes(int index, byte[] into, int at, int length) {
    live().getBytes(index, into, at, length);
    return this;
  }

  @Override
  public ByteBuf getBytes(int index, ByteBuffer into) {
    live().getBytes(index, into);
    return this;
  }

  @Override
  public ByteBuf getBytes(int index, OutputStream into, int length) throws IOException {
    live().getBytes(index, into, length);
    return this;
  }

  @Override
  public int getBytes(int index, GatheringByteChannel into, int length) throws IOException {
    return live().getBytes(index, into, length);
  }

  @Override
  public int getBytes(int index, FileChannel into, long position, int length) throws IOException {
    return live().getBytes(index, into, position, length);
  }

  @Override
  public ByteBuf setBytes(int index, ByteBuf from, int at, int length) {
    live().setBytes(index, from, at, length);
    return this;
  }

  @Override
  public ByteBuf setBytes(int index, byte[] from, int at, int length) {
    live().setBytes(index, from, at, length);
    return this;
  }

  @Override
  public ByteBuf setBytes(int index, ByteBuffer from) {
    live().setBytes(index, from);
    return this;
  }

  @Override
  public int setBytes(int index, InputStream from, int length) throws IOException {
    return live().setBytes(index, from, length);
  }

  @Override
  public int setBytes(int index, ScatteringByteChannel from, int length) throws IOException {
    return live().setBytes(index, from, length);
  }

  @Override
  public int setBytes(int index, FileChannel from, long position, int length) throws IOException {
    return live().setBytes(index, from, position, length);
  }

  @Override
  protected byte _getByte(int index) {
    return memory.getByte(index);
  }

  @Override
  protected short _getShort(int index) {
    return memory.getShort(index);
  }

  @Override
  protected short _getShortLE(int index) {
    return memory.getShortLE(index);
  }

  @Override
  protected int _getUnsignedMedium(int index) {
    return memory.getUnsignedMedium(index);
  }

  @Override
  protected int _getUnsignedMediumLE(int index) {
    return memory.getUnsignedMediumLE(index);
  }

  @Override
  protected int _getInt(int index) {
    return memory.getInt(index);
  }

  @Override
  protected int _getIntLE(int index) {
    return memory.getIntLE(index);
  }

  @Override
  protected long _getLong(int index) {
    return memory.getLong(index);
  }

  @Override
  protected long _getLongLE(int index) {
    return memory.getLongLE(index);
  }

  @Override
  protected void _setByte(int index, int value) {
    memory.setByte(index, value);
  }

  @Override
  protected void _setShort(int index, int value) {
    memory.setShort(index, value);
  }

  @Override
  protected void _setShortLE(int index, int value) {
    memory.setShortLE(index, value);
  }

  @Override
  protected void _setMedium(int index, int value) {
    memory.setMedium(index, value);
  }

  @Override
  protected void _setMediumLE(int index, int value) {
    memory.setMediumLE(index, value);
  }

  @Override
  protected void _setInt(int index, int value) {
    memory.setInt(index, value);
  }

  @Override
  protected void _setIntLE(int index, int value) {
    memory.setIntLE(index, value);
  }

  @Override
  protected void _setLong(int index, long value) {
    memory.setLong(index, value);
  }

  @Override
  protected void _setLongLE(int index, long value) {
    memory.setLongLE(index, value);
  }
}
