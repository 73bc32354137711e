package io.sealgate.metadata.gc;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Attestation;
import io.sealgate.contract.GcTask;
import io.sealgate.contract.MoveObjects;
import io.sealgate.contract.MoveObjects.Twins;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.volumes.Volumes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Finds the shared blobs that are worth emptying. No index leads from a blob to its objects, since
 * that would slow every commit: one walk over all objects notes those that may have to move, and a
 * second goes through the notes, blob by blob.
 */
@Component
final class SparseBlobs {
  /** A fuller blob costs too much to move for what that frees. */
  private static final double WORTH_MOVING = 0.75;

  private static final int OBJECTS_PER_SURVEY = 10_000;

  /** A blob with more, which takes many copies, wastes little for each and is left alone. */
  private static final int OBJECTS_PER_TASK = 2_000;

  private record Member(
      ByteString blob,
      long blobBytes,
      long references,
      long volumeId,
      long storedBytes,
      ObjectEntry object) {}

  // What is known to be damaged is left out, or every collection would raise its event again.
  // LIMIT keeps each subquery a probe of its index, whatever the statistics say.
  private static final String SURVEY =
      """
      WITH stretch AS MATERIALIZED (
        SELECT volume_id, key, version, root, CASE WHEN octet_length(blobs) = 24 THEN blobs END AS blob
        FROM objects WHERE (volume_id, key, version) > (:volume, :key, :version)
        ORDER BY volume_id, key, version LIMIT %d),
      noted AS (
        INSERT INTO gc_candidates SELECT blob, volume_id, key, version FROM stretch s
        WHERE CASE WHEN (
            SELECT shared_parts > 0 AND reference_count <= %d
              AND (thinned OR reference_count < shared_parts) FROM blobs WHERE id = s.blob)
          THEN (SELECT 1 FROM events WHERE volume_id = s.volume_id AND key = s.key
                  AND root = s.root AND backend_id IS NULL LIMIT 1) IS NULL END
        ON CONFLICT DO NOTHING)
      SELECT volume_id, key, version FROM stretch ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT 1
      """
          .formatted(OBJECTS_PER_SURVEY, OBJECTS_PER_TASK);

  private static final String LAST_OF_PAGE =
      """
      SELECT blob FROM (SELECT blob FROM gc_candidates WHERE blob > ? ORDER BY blob LIMIT %d) page
      ORDER BY blob DESC LIMIT 1
      """
          .formatted(OBJECTS_PER_TASK);

  private static final String MEMBERS =
      """
      SELECT c.*, b.*, o.* FROM gc_candidates c,
      LATERAL (SELECT shared_bytes, reference_count FROM blobs WHERE id = c.blob LIMIT 1) b,
      LATERAL (
        SELECT size_bytes, integrity_bytes, root, lineage, attestation FROM objects
        WHERE volume_id = c.volume_id AND key = c.key AND version = c.version AND blobs = c.blob LIMIT 1) o
      WHERE c.blob > ? AND c.blob <= ? ORDER BY c.blob LIMIT %d
      """
          .formatted(2 * OBJECTS_PER_TASK);

  private static final String FORGET = "DELETE FROM gc_candidates WHERE blob > ? AND blob <= ";

  private final JdbcClient jdbc;

  SparseBlobs(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  Step survey(GcRun run) {
    return jdbc.sql(SURVEY)
        .params(run.cursor().versionParameters())
        .<Step>query((row, index) -> new Step.Moved(Cursor.atVersion(row)))
        .optional()
        .orElseGet(Step.Done::new);
  }

  Step next(GcRun run) {
    byte[] after = run.cursor().key().toByteArray();
    Optional<byte[]> last =
        jdbc.sql(LAST_OF_PAGE).param(after).query((row, index) -> row.getBytes(1)).optional();
    if (last.isEmpty()) {
      return new Step.Done();
    }
    List<Member> members =
        jdbc.sql(MEMBERS).params(after, last.get()).query((row, index) -> read(row)).list();
    Map<Long, Volume> volumes = openVolumesOf(members);
    MoveObjects.Builder moves = MoveObjects.newBuilder().putAllVolumes(volumes);
    for (List<Member> blob : grouped(members, Member::blob)) {
      Collection<List<Member>> byRoot = grouped(blob, member -> member.object().getRoot());
      if (canBeEmptied(blob, volumes) && isSparse(byRoot, blob.getFirst().blobBytes())) {
        for (List<Member> twins : byRoot) {
          moves.addTwins(
              Twins.newBuilder()
                  .setVolumeId(twins.getFirst().volumeId())
                  .addAllObjects(twins.stream().map(Member::object).toList()));
        }
      }
    }
    if (moves.getTwinsCount() == 0) {
      jdbc.sql(FORGET + "?").params(after, last.get()).update();
    }
    Cursor then = new Cursor(0, ByteString.copyFrom(last.get()));
    return moves.getTwinsCount() == 0
        ? new Step.Moved(then)
        : new Step.Task(GcTask.newBuilder().setMoveObjects(moves), then);
  }

  /** Drops the notes of the task that is out. */
  void markMoved(GcRun run) {
    jdbc.sql(FORGET + "(SELECT task_key FROM gc_run WHERE only_row AND token = ?)")
        .params(run.cursor().key().toByteArray(), run.token())
        .update();
  }

  /**
   * Not if a part or a large object is in it too, or a gateway's signature would replace a user's.
   */
  private static boolean canBeEmptied(List<Member> blob, Map<Long, Volume> volumes) {
    return blob.size() == blob.getFirst().references()
        && blob.stream()
            .allMatch(member ->
                volumes.containsKey(member.volumeId())
                    && member.object().getAttestation().getSigner().isEmpty());
  }

  private static boolean isSparse(Collection<List<Member>> byRoot, long blobBytes) {
    return byRoot.stream().mapToLong(twins -> twins.getFirst().storedBytes()).sum()
        < WORTH_MOVING * blobBytes;
  }

  /** Those that still exist, and that a gateway can open. */
  private Map<Long, Volume> openVolumesOf(List<Member> members) {
    return jdbc
        .sql("SELECT * FROM buckets WHERE id = ANY (?::bigint[]) AND NOT end_to_end")
        .param(members.stream().mapToLong(Member::volumeId).distinct().toArray())
        .query((row, index) -> Volumes.read(row))
        .list()
        .stream()
        .collect(Collectors.toMap(Volume::getId, volume -> volume));
  }

  private static Collection<List<Member>> grouped(
      List<Member> members, Function<Member, ByteString> by) {
    return members.stream()
        .collect(Collectors.groupingBy(by, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private static Member read(ResultSet row) throws SQLException {
    return new Member(
        Columns.bytes(row, "blob"),
        row.getLong("shared_bytes"),
        row.getLong("reference_count"),
        row.getLong("volume_id"),
        row.getLong("size_bytes") + row.getLong("integrity_bytes"),
        ObjectEntry.newBuilder()
            .setKey(Columns.utf8(row, "key"))
            .setVersion(row.getLong("version"))
            .setSizeBytes(row.getLong("size_bytes"))
            .setRoot(Columns.bytes(row, "root"))
            .setAttestation(Columns.message(row, "attestation", Attestation.parser()))
            .setLineage(Columns.bytes(row, "lineage"))
            .build());
  }
}
