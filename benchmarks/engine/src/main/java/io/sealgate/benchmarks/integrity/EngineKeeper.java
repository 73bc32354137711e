package io.sealgate.benchmarks.integrity;

import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.LocalObject;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Keeps each file as an object. */
final class EngineKeeper implements Keeper {
  private final LocalEngine engine = LocalEngine.inMemory();
  private final SealingPolicy policy;
  private final List<LocalObject> objects = new ArrayList<>();

  EngineKeeper(Scheme scheme, BlockSize size) {
    policy = engine.policy(scheme, size);
  }

  @Override
  public void write(byte[] file) throws IOException {
    objects.add(engine.store(policy, file));
  }

  @Override
  public void readAll(OutputStream sink) throws IOException {
    for (LocalObject object : objects) {
      engine.read(object, 0, object.lengthBytes(), sink);
    }
  }

  @Override
  public void close() throws IOException {
    engine.close();
  }
}
