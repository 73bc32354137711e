package io.sealgate.scsi;

import java.util.HexFormat;
import java.util.Set;

/** A row of the {@link CommandTable}. */
final class Command {
  /** Checks a descriptor block. Runs on the transport's thread, and does not block. */
  interface Decoder {
    Plan decode(Cdb cdb) throws CommandFailure;
  }

  /** MODE SELECT, RESERVE and PERSISTENT RESERVE OUT. */
  private static final Set<Integer> GOVERNING_OPCODES = Set.of(0x15, 0x55, 0x16, 0x56, 0x5f);

  private static final int SERVICE_ACTION_BITS = 0x1f;
  private static final int VENDOR_CONTROL_BITS = 0xc0;

  private final byte[] usage;
  private final boolean hasServiceAction;
  private final Access access;
  private final Decoder decoder;

  /**
   * Describes a command.
   *
   * @param usage the CDB USAGE DATA in hexadecimal, spaced at will: the operation code, any service
   *     action, and a one for each other bit that an initiator may set
   */
  Command(String usage, boolean hasServiceAction, Access access, Decoder decoder) {
    this.usage = HexFormat.of().parseHex(usage.replace(" ", ""));
    this.hasServiceAction = hasServiceAction;
    this.access = access;
    this.decoder = decoder;
    if (new Cdb(this.usage).length() != this.usage.length) {
      throw new IllegalArgumentException("wrong length for its operation code: " + usage);
    }
  }

  int opcode() {
    return usage[0] & 0xff;
  }

  boolean hasServiceAction() {
    return hasServiceAction;
  }

  /** Zero if there is none. */
  int serviceAction() {
    return hasServiceAction ? usage[1] & SERVICE_ACTION_BITS : 0;
  }

  byte[] usage() {
    return usage.clone();
  }

  Access access() {
    return access;
  }

  /** Whether it changes the contents, or what other initiators may do. */
  boolean changesDisk() {
    return access == Access.WRITE || GOVERNING_OPCODES.contains(opcode());
  }

  /** Refuses bits that the usage data lacks, such as protection information, ANCHOR and NACA. */
  Plan decode(Cdb cdb) throws CommandFailure {
    for (int i = 1; i < usage.length; i++) {
      int allowed = i == usage.length - 1 ? VENDOR_CONTROL_BITS : usage[i];
      if (cdb.has(i, ~allowed & 0xff)) {
        throw CommandFailure.invalidCdbField(i);
      }
    }
    return decoder.decode(cdb);
  }
}
