package io.sealgate.simulation.clients;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.volume.CacheLostException;
import io.sealgate.engine.volume.DetachedException;
import io.sealgate.gateway.store.DamagedException;
import io.sealgate.gateway.store.RefusedException;
import io.sealgate.gateway.store.SupersededException;
import io.sealgate.simulation.deployment.GatewayRun;
import io.sealgate.simulation.deployment.World;
import io.sealgate.simulation.model.Effect;
import java.io.IOException;

/** Runs clients' requests beside one another, and judges how they fail. */
final class Requests {
  interface Request {
    void run() throws IOException;
  }

  private final World world;
  private final String prefix;
  private int number;

  Requests(World world, String prefix) {
    this.prefix = prefix;
    this.world = world;
  }

  /** Returns at once. The request dies with its gateway. */
  void start(GatewayRun gateway, String what, Request request) {
    String name = prefix + ++number;
    world.chronicle().note(name + " " + gateway + " " + what);
    world
        .scheduler()
        .spawn(
            gateway.node(),
            () -> {
              try {
                request.run();
                world.chronicle().note("  " + name + " done");
              } catch (UnavailableException
                  | RefusedException
                  | SupersededException
                  | DetachedException
                  | CacheLostException e) {
                world.chronicle().note("  " + name + " failed: " + e.getMessage());
              } catch (DamagedException e) {
                damaged(name, e.getCause());
              } catch (IntegrityException e) {
                damaged(name, e);
              }
            });
  }

  private void damaged(String name, Throwable cause) {
    world.tampering().requireBehind(String.valueOf(cause.getMessage()));
    world.chronicle().note(Effect.TAMPERING_DETECTED, name + " " + cause.getMessage());
  }
}
