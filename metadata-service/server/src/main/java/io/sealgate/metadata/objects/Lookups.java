package io.sealgate.metadata.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.contract.Attestation;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.LookupBatch;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.LookupResults;
import io.sealgate.contract.ObjectEntry;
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
      SELECT v.*, o.*
      FROM unnest(?::text[], ?::bytea[]) WITH ORDINALITY AS wanted (volume, key, position)
      LEFT JOIN LATERAL (
        SELECT * FROM buckets WHERE name = wanted.volume LIMIT 1) v ON true
      LEFT JOIN LATERAL (
        SELECT size_bytes, etag, modified_epoch_seconds, root, attributes, lineage, attestation
        FROM objects WHERE volume_id = v.id AND key = wanted.key LIMIT 1) o ON true
      ORDER BY wanted.position
      """;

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
    if (row.getObject("size_bytes") != null) {
      result.setObject(draftEntry(row, lookup.getKey()).setTurn(turn));
    }
    return result.build();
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
