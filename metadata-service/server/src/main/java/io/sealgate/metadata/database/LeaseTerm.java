package io.sealgate.metadata.database;

import java.time.Duration;

/** How long a gateway may serve a block volume after it sent a call that renewed its lease. */
public record LeaseTerm(Duration length) {
  /** What others wait, by PostgreSQL's clock. The margin is for clocks that run at unlike rates. */
  public Duration withMargin() {
    return length.plus(length.dividedBy(20));
  }
}
