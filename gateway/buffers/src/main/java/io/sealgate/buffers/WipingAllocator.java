package io.sealgate.buffers;

import io.netty.buffer.AbstractByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;

/**
 * Lends pooled buffers that are zeroed at their last release. It is for all that may hold clients'
 * data, whatever their volume's policy, since a socket's bytes arrive before their volume is known.
 *
 * <p>The whole capacity is zeroed, so ask for no more than is needed. Heap buffers lie in the
 * pool's arrays of 4 MiB, which are large enough that G1 does not move them in ordinary
 * collections.
 */
public final class WipingAllocator extends AbstractByteBufAllocator {
  public static final WipingAllocator DEFAULT = new WipingAllocator(PooledByteBufAllocator.DEFAULT);

  private final ByteBufAllocator pool;

  WipingAllocator(ByteBufAllocator pool) {
    super(/* preferDirect= */ true);
    this.pool = pool;
  }

  @Override
  public boolean isDirectBufferPooled() {
    return pool.isDirectBufferPooled();
  }

  @Override
  protected ByteBuf newHeapBuffer(int initialCapacity, int maxCapacity) {
    return new WipedBuffer(this, take(false, initialCapacity), maxCapacity);
  }

  @Override
  protected ByteBuf newDirectBuffer(int initialCapacity, int maxCapacity) {
    return new WipedBuffer(this, take(true, initialCapacity), maxCapacity);
  }

  /** It can never grow, which would leave its old memory unwiped. */
  ByteBuf take(boolean direct, int capacity) {
    // Asked for nothing, Netty gives a shared buffer that has no array and no address.
    int maxCapacity = Math.max(capacity, 1);
    return direct
        ? pool.directBuffer(capacity, maxCapacity)
        : pool.heapBuffer(capacity, maxCapacity);
  }
}
