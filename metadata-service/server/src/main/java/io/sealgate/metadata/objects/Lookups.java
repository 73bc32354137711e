package io.sealgate.metadata.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.contract.Attestation;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.LookupBatch;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.LookupResults;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.PartList;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.volumes.VolumeNames;
import io.sealgate.metadata.volumes.Volumes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds volumes and objects, a batch in one statement. */
@Component
public final class Lookups {
  // LIMIT keeps each subquery a probe of its index, whatever the statistics say.
  private static final String FIND =
      """
      SELECT v.*, o.*, CASE WHEN quota_bytes > 0 THEN quota_bytes - used_bytes_of(id) END AS room_bytes
      FROM unnest(?::text[], ?::bytea[], ?::bigint[], ?::boolean[])
           WITH ORDINALITY AS wanted (volume, key, version, with_parts, position)
      LEFT JOIN LATERAL (
        SELECT * FROM buckets WHERE name = wanted.volume LIMIT 1) v ON true
      LEFT JOIN LATERAL (
        SELECT %s, root, attributes, lineage, attestation,
          CASE WHEN wanted.with_parts THEN part_list END AS part_list
        FROM objects WHERE volume_id = v.id AND key = wanted.key AND version >=
          CASE wanted.version WHEN 0 THEN null_version_of(v.id, wanted.key) ELSE wanted.version END
        ORDER BY version LIMIT 1) o ON true
      ORDER BY wanted.position
      """
          .formatted(ObjectListing.SUMMARY);

  private final JdbcClient jdbc;

  Lookups(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public LookupResults find(LookupBatch batch) {
    List<LookupRequest> wanted = batch.getLookupsList();
    Map<String, Volume> volumes = new HashMap<>();
    List<LookupResult> results =
        jdbc.sql(FIND)
            .param(Columns.texts(wanted, lookup -> VolumeNames.searchable(lookup.getVolume())))
            .param(Columns.byteas(wanted, lookup -> lookup.getKey().getBytes(UTF_8)))
            .param(
                Columns.bigints(
                    wanted, lookup -> lookup.hasVersion() ? lookup.getVersion() : Long.MIN_VALUE))
            .param(Columns.booleans(wanted, LookupRequest::getWithPartList))
            .query((row, index) -> read(row, wanted.get(index), batch.getTurn(), volumes))
            .list();
    return LookupResults.newBuilder().addAllResults(results).build();
  }

  private static LookupResult read(
      ResultSet row, LookupRequest lookup, long turn, Map<String, Volume> volumes)
      throws SQLException {
    Volume volume = volumes.get(lookup.getVolume());
    if (volume == null) {
      if (row.getObject("id") == null) {
        return LookupResult.getDefaultInstance();
      }
      volume = Volumes.read(row);
      volumes.put(lookup.getVolume(), volume);
    }
    LookupResult.Builder result = LookupResult.newBuilder().setVolume(volume);
    if (volume.getQuotaBytes() > 0) {
      result.setRoomBytes(row.getLong("room_bytes"));
    }
    if (row.getObject("version") == null || !isWanted(row, lookup)) {
      return result.build();
    }
    ObjectEntry.Builder entry = draftEntry(row, lookup.getKey()).setTurn(turn);
    if (lookup.getWithPartList()) {
      entry.setPartList(Columns.message(row, "part_list", PartList.parser()));
    }
    return (entry.getDeleteMarker() ? result.setDeleteMarker(entry) : result.setObject(entry))
        .build();
  }

  /** The row is the first at or after the version that was named. */
  private static boolean isWanted(ResultSet row, LookupRequest lookup) throws SQLException {
    return !lookup.hasVersion()
        || (lookup.getVersion() == 0
            ? !row.getBoolean("has_version_id")
            : row.getLong("version") == lookup.getVersion());
  }

  /** Reads a row of {@code objects}. */
  public static ObjectEntry entry(ResultSet row, String key) throws SQLException {
    return draftEntry(row, key).build();
  }

  private static ObjectEntry.Builder draftEntry(ResultSet row, String key) throws SQLException {
    return ObjectListing.summary(row, key)
        .setRoot(Columns.bytes(row, "root"))
        .setAttestation(Columns.message(row, "attestation", Attestation.parser()))
        .setLineage(Columns.bytes(row, "lineage"))
        .setAttributes(Columns.message(row, "attributes", Attributes.parser()));
  }
}
