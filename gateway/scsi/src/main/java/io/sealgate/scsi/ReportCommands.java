package io.sealgate.scsi;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** REPORT SUPPORTED OPERATION CODES and TASK MANAGEMENT FUNCTIONS (SPC-4). */
final class ReportCommands {
  private static final int ALL_COMMANDS = 0;
  private static final int BY_OPCODE = 1;
  private static final int BY_SERVICE_ACTION = 2;
  private static final int BY_EITHER = 3;
  private static final int NOT_SUPPORTED = 1;
  private static final int SUPPORTED = 3;
  private static final int TIMEOUTS_BYTES = 12;

  /** ABORT TASK, ABORT TASK SET, CLEAR TASK SET and LOGICAL UNIT RESET. */
  private static final int TASK_MANAGEMENT_FUNCTIONS = 0x80 | 0x40 | 0x10 | 0x08;

  private final List<List<Command>> byOpcode;

  ReportCommands(List<List<Command>> byOpcode) {
    this.byOpcode = byOpcode;
  }

  Plan supportedOperationCodes(Cdb cdb) {
    boolean timeouts = cdb.has(2, 0x80);
    int option = cdb.u8(2) & 0x07;
    return Plan.of(request ->
        request.reply(
            option == ALL_COMMANDS ? all(timeouts) : one(select(cdb, option), timeouts),
            cdb.count()));
  }

  private ByteBuffer all(boolean timeouts) {
    List<Command> commands = byOpcode.stream().flatMap(List::stream).toList();
    int listBytes = commands.size() * (8 + (timeouts ? TIMEOUTS_BYTES : 0));
    ByteBuffer data = ByteBuffer.allocate(4 + listBytes).putInt(listBytes);
    for (Command command : commands) {
      data.put((byte) command.opcode()).put((byte) 0).putShort((short) command.serviceAction());
      data.putShort((short) ((timeouts ? 0x02 : 0) | (command.hasServiceAction() ? 0x01 : 0)));
      data.putShort((short) command.usage().length);
      if (timeouts) {
        putUnspecifiedTimeouts(data);
      }
    }
    return data;
  }

  private Optional<Command> select(Cdb cdb, int option) throws CommandFailure {
    List<Command> candidates = byOpcode.get(cdb.u8(3));
    boolean fits =
        switch (option) {
          case BY_OPCODE -> candidates.stream().noneMatch(Command::hasServiceAction);
          case BY_SERVICE_ACTION -> candidates.stream().allMatch(Command::hasServiceAction);
          default -> option == BY_EITHER;
        };
    if (!fits) {
      throw CommandFailure.invalidCdbField(2);
    }
    return candidates.stream()
        .filter(command -> option == BY_OPCODE || command.serviceAction() == cdb.u16(4))
        .findFirst();
  }

  private static ByteBuffer one(Optional<Command> command, boolean timeouts) {
    if (command.isEmpty()) {
      return ByteBuffer.allocate(4).put(1, (byte) NOT_SUPPORTED);
    }
    byte[] usage = command.get().usage();
    ByteBuffer data = ByteBuffer.allocate(4 + usage.length + (timeouts ? TIMEOUTS_BYTES : 0));
    data.putShort((short) ((timeouts ? 0x80 : 0) | SUPPORTED));
    data.putShort((short) usage.length).put(usage);
    if (timeouts) {
      putUnspecifiedTimeouts(data);
    }
    return data;
  }

  private static void putUnspecifiedTimeouts(ByteBuffer data) {
    data.putShort((short) (TIMEOUTS_BYTES - 2)).put(new byte[TIMEOUTS_BYTES - 2]);
  }

  Plan supportedTaskManagementFunctions(Cdb cdb) throws CommandFailure {
    if (cdb.count() < 4) {
      throw CommandFailure.invalidCdbField(cdb.countIndex());
    }
    int bytes = cdb.has(2, 0x80) ? 16 : 4;
    ByteBuffer data =
        ByteBuffer.allocate(bytes)
            .put(0, (byte) TASK_MANAGEMENT_FUNCTIONS)
            .put(3, (byte) (bytes - 4));
    return Plan.of(request -> request.reply(data, cdb.count()));
  }
}
