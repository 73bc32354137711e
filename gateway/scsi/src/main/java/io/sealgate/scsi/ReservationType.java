package io.sealgate.scsi;

import java.util.Arrays;
import java.util.Optional;

/** The types of persistent reservation (SPC-4). */
enum ReservationType {
  WRITE_EXCLUSIVE(1),
  EXCLUSIVE_ACCESS(3),
  WRITE_EXCLUSIVE_REGISTRANTS_ONLY(5),
  EXCLUSIVE_ACCESS_REGISTRANTS_ONLY(6),
  WRITE_EXCLUSIVE_ALL_REGISTRANTS(7),
  EXCLUSIVE_ACCESS_ALL_REGISTRANTS(8);

  final int code;

  ReservationType(int code) {
    this.code = code;
  }

  static Optional<ReservationType> of(int code) {
    return Arrays.stream(values()).filter(type -> type.code == code).findFirst();
  }

  boolean letsAnyoneRead() {
    return this == WRITE_EXCLUSIVE
        || this == WRITE_EXCLUSIVE_REGISTRANTS_ONLY
        || this == WRITE_EXCLUSIVE_ALL_REGISTRANTS;
  }

  boolean admitsRegistrants() {
    return this != WRITE_EXCLUSIVE && this != EXCLUSIVE_ACCESS;
  }

  boolean isHeldByAllRegistrants() {
    return this == WRITE_EXCLUSIVE_ALL_REGISTRANTS || this == EXCLUSIVE_ACCESS_ALL_REGISTRANTS;
  }
}
