package io.sealgate.scsi;

import static io.sealgate.scsi.Access.ANYONE;
import static io.sealgate.scsi.Access.CONTROL;
import static io.sealgate.scsi.Access.IDENTIFY;
import static io.sealgate.scsi.Access.READ;
import static io.sealgate.scsi.Access.STATUS;
import static io.sealgate.scsi.Access.WRITE;

import io.sealgate.scsi.Command.Decoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Every command of the disk. Both dispatch and REPORT SUPPORTED OPERATION CODES read it. */
final class CommandTable {
  private final List<List<Command>> byOpcode =
      Stream.<List<Command>>generate(ArrayList::new).limit(256).toList();

  CommandTable(
      ScsiDisk.Identity identity,
      Medium medium,
      ModePages modes,
      Reservations reservations,
      TaskSet tasks) {
    var inquiry = new InquiryCommands(identity, medium);
    add("12 01 ff ffff 00", IDENTIFY, inquiry::inquiry);
    add("a0 00 ff 000000 ffffffff 00 00", IDENTIFY, inquiry::reportLuns);

    var unit = new UnitCommands(medium, reservations);
    add("00 00000000 00", STATUS, unit::testUnitReady);
    add("03 01 0000 ff 00", IDENTIFY, unit::requestSense);
    add("1b 01 00 0f f7 00", ANYONE, unit::startStopUnit);
    add("1e 000000 03 00", ANYONE, unit::preventAllowMediumRemoval);
    add("25 00 ffffffff 0000 01 00", ANYONE, unit::readCapacity10);
    addAction("9e 10 ffffffffffffffff ffffffff 01 00", ANYONE, unit::readCapacity16);
    add("37 00 1f 00000000 ffff 00", READ, unit::readDefectData10);
    add("b7 1f ffffffff ffffffff 00 00", READ, unit::readDefectData12);

    var transfer = new TransferCommands(medium);
    add("08 1fffff ff 00", READ, transfer::read);
    add("28 1e ffffffff 3f ffff 00", READ, transfer::read);
    add("a8 1e ffffffff ffffffff 3f 00", READ, transfer::read);
    add("88 1e ffffffffffffffff ffffffff 3f 00", READ, transfer::read);
    add("0a 1fffff ff 00", WRITE, transfer::write);
    add("2a 1a ffffffff 3f ffff 00", WRITE, transfer::write);
    add("aa 1a ffffffff ffffffff 3f 00", WRITE, transfer::write);
    add("8a 1a ffffffffffffffff ffffffff 3f 00", WRITE, transfer::write);
    add("34 02 ffffffff 3f ffff 00", READ, transfer::preFetch);
    add("90 02 ffffffffffffffff ffffffff 3f 00", READ, transfer::preFetch);
    add("35 06 ffffffff 3f ffff 00", CONTROL, transfer::synchronizeCache);
    add("91 06 ffffffffffffffff ffffffff 3f 00", CONTROL, transfer::synchronizeCache);

    var verify = new VerifyCommands(medium);
    add("2f 16 ffffffff 3f ffff 00", READ, verify::verify);
    add("af 16 ffffffff ffffffff 3f 00", READ, verify::verify);
    add("8f 16 ffffffffffffffff ffffffff 3f 00", READ, verify::verify);
    add("2e 12 ffffffff 3f ffff 00", WRITE, verify::writeAndVerify);
    add("ae 12 ffffffff ffffffff 3f 00", WRITE, verify::writeAndVerify);
    add("8e 12 ffffffffffffffff ffffffff 3f 00", WRITE, verify::writeAndVerify);

    var atomic = new AtomicCommands(medium);
    add("89 1a ffffffffffffffff 000000 ff 3f 00", WRITE, atomic::compareAndWrite);
    add("8b 1a ffffffffffffffff ffffffff 3f 00", WRITE, atomic::orWrite);

    var provisioning = new ProvisioningCommands(medium);
    add("41 08 ffffffff 3f ffff 00", WRITE, provisioning::writeSame);
    add("93 09 ffffffffffffffff ffffffff 3f 00", WRITE, provisioning::writeSame);
    add("42 00 00000000 3f ffff 00", WRITE, provisioning::unmap);
    addAction("9e 12 ffffffffffffffff ffffffff 00 00", READ, provisioning::getLbaStatus);

    var mode = new ModeCommands(medium, modes, tasks);
    add("1a 08 ff ff ff 00", READ, mode::sense);
    add("5a 18 ff ff 000000 ffff 00", READ, mode::sense);
    add("15 10 0000 ff 00", CONTROL, mode::select);
    add("55 10 0000000000 ffff 00", CONTROL, mode::select);

    add("16 00 ff ffff 00", ANYONE, cdb -> Plan.of(reservations::reserve));
    add("56 00 ff 000000000000 00", ANYONE, cdb -> Plan.of(reservations::reserve));
    add("17 00 ff 0000 00", ANYONE, cdb -> Plan.of(reservations::release));
    add("57 00 ff 000000000000 00", ANYONE, cdb -> Plan.of(reservations::release));

    var in = new ReserveInCommands(reservations);
    addAction("5e 00 0000000000 ffff 00", ANYONE, in::readKeys);
    addAction("5e 01 0000000000 ffff 00", ANYONE, in::readReservation);
    addAction("5e 02 0000000000 ffff 00", ANYONE, in::reportCapabilities);
    addAction("5e 03 0000000000 ffff 00", ANYONE, in::readFullStatus);

    var out = new ReserveOutCommands(reservations, tasks);
    addAction("5f 00 ff 0000 ffffffff 00", ANYONE, out::register);
    addAction("5f 01 ff 0000 ffffffff 00", ANYONE, out::reserve);
    addAction("5f 02 ff 0000 ffffffff 00", ANYONE, out::release);
    addAction("5f 03 ff 0000 ffffffff 00", ANYONE, out::clear);
    addAction("5f 04 ff 0000 ffffffff 00", ANYONE, out::preempt);
    addAction("5f 05 ff 0000 ffffffff 00", ANYONE, out::preemptAndAbort);
    addAction("5f 06 ff 0000 ffffffff 00", ANYONE, out::registerAndIgnoreExistingKey);

    var report = new ReportCommands(byOpcode);
    addAction("a3 0c 87 ff ffff ffffffff 00 00", READ, report::supportedOperationCodes);
    addAction("a3 0d 80 000000 ffffffff 00 00", READ, report::supportedTaskManagementFunctions);
  }

  Command find(Cdb cdb) throws CommandFailure {
    List<Command> candidates = byOpcode.get(cdb.opcode());
    for (Command command : candidates) {
      if (!command.hasServiceAction() || command.serviceAction() == cdb.serviceAction()) {
        return command;
      }
    }
    throw candidates.isEmpty() ? CommandFailure.invalidOpcode() : CommandFailure.invalidCdbField(1);
  }

  private void add(String usage, Access access, Decoder decoder) {
    add(new Command(usage, false, access, decoder));
  }

  private void addAction(String usage, Access access, Decoder decoder) {
    add(new Command(usage, true, access, decoder));
  }

  private void add(Command command) {
    byOpcode.get(command.opcode()).add(command);
  }
}
