package io.sealgate.scsi;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** The mode pages, which all initiators share. None is saved. */
final class ModePages {
  private static final int READ_WRITE_ERROR_RECOVERY = 0x01;
  private static final int CACHING = 0x08;
  private static final int CONTROL = 0x0a;
  private static final int INFORMATIONAL_EXCEPTIONS = 0x1c;

  static final List<Integer> CODES =
      List.of(READ_WRITE_ERROR_RECOVERY, CACHING, CONTROL, INFORMATIONAL_EXCEPTIONS);

  private static final int D_SENSE = 0x04;
  private static final int SWP = 0x08;

  /** All that an initiator can change. */
  record Settings(boolean descriptorSense, boolean writeProtected) {
    static final Settings DEFAULT = new Settings(false, false);

    /** These settings after a MODE SELECT of a valid page. */
    Settings with(byte[] page) {
      return (page[0] & 0x3f) == CONTROL
          ? new Settings((page[2] & D_SENSE) != 0, (page[4] & SWP) != 0)
          : this;
    }
  }

  private final Medium medium;
  private final AtomicReference<Settings> current = new AtomicReference<>(Settings.DEFAULT);

  ModePages(Medium medium) {
    this.medium = medium;
  }

  Settings current() {
    return current.get();
  }

  /** Returns whether anything changed. */
  boolean set(Settings settings) {
    return !current.getAndSet(settings).equals(settings);
  }

  /** One of {@link #CODES}, with its header. */
  byte[] page(int code, Settings settings) {
    byte[] page = blank(code);
    switch (code) {
      case CACHING -> page[2] = (byte) (medium.cachesWrites() ? 0x04 : 0); // WCE
      case CONTROL -> {
        page[2] = (byte) (settings.descriptorSense() ? D_SENSE : 0);
        page[3] = 0x10; // SIMPLE commands may be reordered freely
        page[4] = (byte) (settings.writeProtected() ? SWP : 0);
        page[8] = page[9] = (byte) 0xff; // no limit to how long the disk may be BUSY
      }
      case INFORMATIONAL_EXCEPTIONS -> page[2] = 0x08; // DEXCPT: no failure is predicted
      default -> {}
    }
    return page;
  }

  /** A page with a one in each bit that can be changed. */
  static byte[] changeable(int code) {
    byte[] page = blank(code);
    if (code == CONTROL) {
      page[2] = D_SENSE;
      page[4] = SWP;
    }
    return page;
  }

  private static byte[] blank(int code) {
    byte[] page = new byte[code == CACHING ? 20 : 12];
    page[0] = (byte) code;
    page[1] = (byte) (page.length - 2);
    return page;
  }
}
