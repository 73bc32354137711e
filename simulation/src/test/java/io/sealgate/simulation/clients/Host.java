package io.sealgate.simulation.clients;

import io.sealgate.engine.volume.DetachedException;
import io.sealgate.simulation.deployment.GatewayRun;
import io.sealgate.simulation.deployment.World;
import io.sealgate.simulation.machine.Dice;
import io.sealgate.simulation.model.DiskModel;
import io.sealgate.simulation.model.Effect;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Uses the block volume through either gateway. It keeps a login for as long as that gateway would
 * answer, also once it has another, so a gateway that wrongly goes on serving is found out.
 */
public final class Host {
  private static final int QUEUE_DEPTH = 3;
  private static final Duration LOGIN_PATIENCE = Duration.ofMillis(50);

  /** A connection to one gateway. A new one waits until the old one's commands have ended. */
  private static final class Path {
    final GatewayRun gateway;
    Session session;
    int commands;
    boolean leaving;

    Path(GatewayRun gateway) {
      this.gateway = gateway;
    }

    boolean takesCommands() {
      return session != null && !leaving && commands < QUEUE_DEPTH;
    }
  }

  private interface Command {
    void run(Session session) throws IOException;
  }

  private final World world;
  private final Dice dice;
  private final DiskModel model;
  private final Requests requests;
  private final List<Path> paths = new ArrayList<>();
  private GatewayRun lastServer;

  public Host(World world, DiskModel model) {
    this.world = world;
    this.dice = world.dice().split();
    this.model = model;
    this.requests = new Requests(world, "h");
  }

  /** Where it last logged in. */
  public Optional<GatewayRun> server() {
    return Optional.ofNullable(lastServer);
  }

  public void logIn(GatewayRun gateway) {
    if (paths.stream().anyMatch(path -> path.gateway.equals(gateway))) {
      return;
    }
    Path path = new Path(gateway);
    paths.add(path);
    requests.start(
        gateway,
        "log in",
        () -> {
          try {
            path.session = Session.logIn(world, model, gateway);
          } catch (IOException e) {
            paths.remove(path);
            throw e;
          }
          if (lastServer != null && !lastServer.equals(gateway)) {
            world.chronicle().count(Effect.VOLUME_HANDED_OVER);
          }
          lastServer = gateway;
          // As a host does that looks for its file system. It also settles the writes in doubt.
          send(path, "read all", Session::readAll);
        });
    world.scheduler().runUntil(() -> path.session != null || !paths.contains(path), LOGIN_PATIENCE);
  }

  public void logOut() {
    paths.forEach(path -> path.leaving = true);
    tidy();
  }

  public void write(GatewayRun gateway) {
    int pieces = dice.among(List.of(1, 2, 2, 4, 8, 16, 32));
    int first = anyPlace(pieces);
    byte[] bytes = dice.content(pieces * DiskModel.PIECE_BYTES);
    send(gateway, "write " + first + "+" + pieces, session -> session.write(first, bytes));
  }

  public void trim(GatewayRun gateway) {
    int pieces = dice.between(1, 40);
    int first = anyPlace(pieces);
    send(gateway, "trim " + first + "+" + pieces, session -> session.trim(first, pieces));
  }

  public void read(GatewayRun gateway) {
    int pieces = dice.between(1, DiskModel.PIECES);
    int first = anyPlace(pieces);
    send(gateway, "read " + first + "+" + pieces, session -> session.read(first, pieces));
  }

  public void readAll(GatewayRun gateway) {
    send(gateway, "read all", Session::readAll);
  }

  public void flush(GatewayRun gateway) {
    send(gateway, "flush", Session::flush);
  }

  private int anyPlace(int pieces) {
    return dice.between(0, DiskModel.PIECES - pieces);
  }

  /** The gateway is where to log in if no login is left. */
  private void send(GatewayRun gateway, String what, Command command) {
    tidy();
    if (paths.stream().noneMatch(Path::takesCommands)) {
      logIn(gateway);
    }
    List<Path> usable = paths.stream().filter(Path::takesCommands).toList();
    if (!usable.isEmpty()) {
      send(dice.among(usable), what, command);
    }
  }

  private void send(Path path, String what, Command command) {
    path.commands++;
    requests.start(
        path.gateway,
        what,
        () -> {
          try {
            command.run(path.session);
          } catch (DetachedException e) {
            path.leaving = true;
            throw e;
          } finally {
            path.commands--;
          }
        });
  }

  /** Ends the logins that are over. */
  private void tidy() {
    paths.removeIf(path -> path.gateway.node().isDead());
    for (Path path : paths) {
      if (path.session != null && !path.leaving && !path.session.mayReply()) {
        world.chronicle().note(Effect.LEASE_EXPIRED, path.gateway);
        path.leaving = true;
      }
      if (path.session != null && path.leaving && path.commands == 0) {
        Session ending = path.session;
        path.session = null;
        requests.start(
            path.gateway,
            "log out",
            () -> {
              ending.logOut();
              paths.remove(path);
            });
      }
    }
  }
}
