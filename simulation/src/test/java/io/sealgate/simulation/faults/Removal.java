package io.sealgate.simulation.faults;

/** A safeguard that is taken out of the product, to show that the simulation notices. */
public enum Removal {
  NOTHING,

  /** A root moves whatever lease its gateway has. The check of its sequence number stays. */
  FENCING_CHECK,

  /** A backend's sync returns at once, and takes effect only after the commit. */
  DATA_BEFORE_ROOT,

  /** A checkpoint keeps no blob from being condemned. */
  CHECKPOINT_PIN,

  /** A change ends the read leases of others, but does not wait them out. */
  READ_LEASE_WAIT;

  private static volatile Removal inForce = NOTHING;

  public void enforce() {
    inForce = this;
  }

  public boolean isInForce() {
    return inForce == this;
  }

  /** Gets each of the service's statements that check a lease's token as they move a root. */
  public static String applyTo(String sql) {
    return FENCING_CHECK.isInForce()
        ? sql.replaceAll("lease_token = (\\?|:token)", "$1::bigint IS NOT NULL")
        : sql;
  }
}
