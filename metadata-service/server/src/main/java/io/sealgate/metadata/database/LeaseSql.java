package io.sealgate.metadata.database;

/** How a block volume's lease is taken away, whoever does it. */
public final class LeaseSql {
  /**
   * The assignment, in SQL, that goes with taking a lease away: its hosts' cached writes are gone.
   */
  public static final String NOTE_CACHE_LOSS =
      "cache_lost = cache_lost OR (write_back AND lease_in_use AND lease_use_number > 0)";

  /** Ends the leases of the rows that a WHERE after it chooses. */
  public static final String VOID_LEASES =
      """
      UPDATE block_volumes SET %s,
        lease_token = NULL, lease_gateway = NULL, lease_renewed_at = NULL, lease_in_use = false
      """
          .formatted(NOTE_CACHE_LOSS);

  private LeaseSql() {}
}
