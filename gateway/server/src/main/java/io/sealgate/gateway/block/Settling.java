package io.sealgate.gateway.block;

import io.sealgate.engine.volume.BlockVolume;
import io.sealgate.gateway.live.Companion;
import java.io.IOException;

/** Brings an attached volume's figures up to date when an operator asks for them. */
record Settling(BlockVolume volume) implements Companion {
  @Override
  public void catchUp() throws IOException {
    volume.settle();
  }
}
