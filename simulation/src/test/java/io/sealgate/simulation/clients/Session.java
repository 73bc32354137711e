package io.sealgate.simulation.clients;

import com.google.protobuf.ByteString;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.volume.BlockDevice;
import io.sealgate.engine.volume.DetachedException;
import io.sealgate.iscsi.Targets;
import io.sealgate.simulation.deployment.GatewayRun;
import io.sealgate.simulation.deployment.World;
import io.sealgate.simulation.model.DiskModel;
import io.sealgate.simulation.model.Effect;
import io.sealgate.simulation.model.Moment;
import io.sealgate.simulation.model.Register;
import java.io.IOException;
import java.util.List;
import org.springframework.beans.DirectFieldAccessor;

/**
 * A host's login at one gateway. Like the iSCSI front end, it passes on no outcome unless the lease
 * is still valid. Its methods run on the gateway's threads.
 */
public final class Session {
  private final World world;
  private final DiskModel model;
  private final Targets.Admission admission;
  private final BlockDevice device;

  private Session(World world, DiskModel model, Targets.Admission admission) {
    this.world = world;
    this.model = model;
    this.admission = admission;
    this.device = (BlockDevice) field(field(admission.device(), "medium"), "device");
  }

  public static Session logIn(World world, DiskModel model, GatewayRun gateway) throws IOException {
    long begun = Moment.now();
    Targets.Target target = gateway.targets().open().getFirst();
    Session session =
        new Session(world, model, gateway.targets().admit(target, "host", () -> {}).orElseThrow());
    if (!session.mayReply()) {
      session.logOut();
      throw new DetachedException("the lease ran out during the login");
    }
    model.loggedIn(begun);
    return session;
  }

  boolean mayReply() {
    return admission.mayReply();
  }

  void logOut() {
    admission.close();
  }

  public void readAll() throws IOException {
    read(0, DiskModel.PIECES);
  }

  void read(int first, int pieces) throws IOException {
    long begun = Moment.now();
    byte[] bytes = new byte[pieces * DiskModel.PIECE_BYTES];
    device.read(offsetOf(first), bytes, 0, bytes.length);
    reply(Effect.BLOCKS_READ);
    model.observe(begun, first, bytes);
  }

  void write(int first, byte[] bytes) throws IOException {
    change(
        Effect.BLOCKS_WRITTEN,
        first,
        bytes,
        () -> device.write(offsetOf(first), bytes, 0, bytes.length));
  }

  void trim(int first, int pieces) throws IOException {
    byte[] zeros = new byte[pieces * DiskModel.PIECE_BYTES];
    change(Effect.BLOCKS_TRIMMED, first, zeros, () -> device.trim(offsetOf(first), zeros.length));
  }

  void flush() throws IOException {
    long begun = Moment.now();
    device.flush();
    reply(Effect.CACHE_FLUSHED);
    model.flushed(begun);
  }

  private void change(Effect effect, int first, byte[] bytes, Requests.Request change)
      throws IOException {
    List<Register<ByteString>.Write> writes = model.beginWrite(first, bytes);
    try {
      change.run();
    } catch (UnavailableException | IntegrityException e) {
      writes.forEach(Register.Write::decide);
      throw e;
    }
    reply(effect);
    writes.forEach(Register.Write::acknowledge);
  }

  private void reply(Effect effect) throws DetachedException {
    if (!mayReply()) {
      throw new DetachedException("the lease has run out");
    }
    world.chronicle().count(effect);
  }

  private static long offsetOf(int piece) {
    return (long) piece * DiskModel.PIECE_BYTES;
  }

  /** Reaches past SCSI, which has tests of its own. */
  private static Object field(Object owner, String name) {
    return new DirectFieldAccessor(owner).getPropertyValue(name);
  }
}
