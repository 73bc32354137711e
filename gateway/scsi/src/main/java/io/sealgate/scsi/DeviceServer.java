package io.sealgate.scsi;

import io.netty.buffer.ByteBuf;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decodes commands, runs them if the state of the disk allows, and words their outcome. */
final class DeviceServer {
  private static final Logger LOG = LoggerFactory.getLogger(DeviceServer.class);

  private final String targetName;
  private final CommandTable commands;
  private final Medium medium;
  private final ModePages modes;
  private final Reservations reservations;

  DeviceServer(
      String targetName,
      CommandTable commands,
      Medium medium,
      ModePages modes,
      Reservations reservations) {
    this.targetName = targetName;
    this.commands = commands;
    this.medium = medium;
    this.modes = modes;
    this.reservations = reservations;
  }

  /** Does not block. A bad command gets a plan that fails, since other status may come first. */
  Plan decode(long lun, Cdb cdb) {
    Access access = Access.ANYONE;
    boolean changesDisk = false;
    Plan plan;
    try {
      Command command = commands.find(cdb);
      access = command.access();
      changesDisk = command.changesDisk();
      plan = command.decode(cdb);
    } catch (CommandFailure failure) {
      plan = Plan.failing(failure);
    }
    if (access == Access.IDENTIFY) {
      return plan;
    }
    return lun == Nexus.DISK_LUN
        ? guarded(plan, access, changesDisk)
        : Plan.failing(CommandFailure.of(SenseCode.LOGICAL_UNIT_NOT_SUPPORTED));
  }

  /** In the order of precedence that SAM-5 gives to status codes. */
  private Plan guarded(Plan plan, Access access, boolean changesDisk) {
    return new Plan(
        plan.dataOutBytes(),
        plan.dataInBytes(),
        request -> {
          UnitAttentions attentions = request.nexus().attentions();
          report(attentions.takeReset());
          reservations.check(request.nexus(), access);
          report(attentions.take());
          if (changesDisk && request.nexus().isReadOnly()) {
            throw CommandFailure.of(SenseCode.WRITE_PROTECTED);
          }
          if (access == Access.WRITE && modes.current().writeProtected()) {
            throw CommandFailure.of(SenseCode.SOFTWARE_WRITE_PROTECTED);
          }
          plan.step().run(request);
        });
  }

  private static void report(Optional<SenseCode> attention) throws CommandFailure {
    if (attention.isPresent()) {
      throw CommandFailure.of(attention.get());
    }
  }

  /** Blocks. Returns null for GOOD, and never throws, since every task has to end. */
  @Nullable CommandFailure run(Plan plan, Request request) {
    try {
      plan.step().run(request);
      return null;
    } catch (CommandFailure failure) {
      return failure;
    } catch (RuntimeException | Error e) {
      LOG.error("A command to {} failed through a fault in the gateway", targetName, e);
      return CommandFailure.of(SenseCode.INTERNAL_TARGET_FAILURE);
    }
  }

  Outcome outcome(@Nullable CommandFailure failure, ByteBuf dataIn) {
    return failure == null
        ? new Outcome(Outcome.GOOD, Optional.empty(), dataIn)
        : new Outcome(failure.status(), failure.sense(modes.current().descriptorSense()), dataIn);
  }

  /** Keeps news that is told only once, and that an abort has kept from the initiator. */
  void keepUntold(DiskNexus nexus, SenseCode senseCode) {
    if (senseCode.isUnitAttention()) {
      nexus.attentions().raise(senseCode);
    } else if (senseCode == SenseCode.WRITE_ERROR) {
      medium.keepCacheLoss();
    }
  }
}
