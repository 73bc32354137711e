package io.sealgate.metadata.commits;

import static java.util.Objects.requireNonNull;

import io.sealgate.contract.CommitBatch;
import io.sealgate.contract.CommitOutcomes;
import io.sealgate.contract.OpenWriterResponse;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Pipeline;
import io.sealgate.metadata.database.Queries;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.timeline.Timeline;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The open writers, each with its latest batch. A writer that has no row is closed. */
@Component
public final class Writers {
  record Writer(long id, long prefix, long batchNumber, OpenSequences sequences) {}

  private static final String LOCK =
      "SELECT prefix, batch_number, next_sequence, pending_sequences FROM writers WHERE id = ? FOR UPDATE";

  private final JdbcClient jdbc;
  private final Transactions transactions;

  Writers(JdbcClient jdbc, Transactions transactions) {
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  /** After a rollback, the answer is a refusal. */
  public OpenWriterResponse open() {
    return transactions.run(() -> {
      Timeline timeline = Timeline.share(jdbc);
      OpenWriterResponse.Builder opened =
          OpenWriterResponse.newBuilder().setWriter(Randomness.number());
      if (timeline.isRolledBack()) {
        return opened.setRefusal(timeline.problem().orElseThrow()).build();
      }
      return opened
          .setBlobPrefix(
              jdbc.sql(
                      "INSERT INTO writers (id, prefix) SELECT ?, prefix FROM incarnations WHERE number = ? RETURNING prefix")
                  .params(opened.getWriter(), timeline.incarnation())
                  .query(Long.class)
                  .single())
          .build();
    });
  }

  /**
   * Gives the writer once the queries have been sent. From then until the transaction ends, it is
   * not closed and no other batch of its runs.
   */
  Supplier<Writer> lockIn(Queries reads, long id) {
    List<Writer> found = new ArrayList<>();
    reads.add(LOCK, row -> found.add(writerOf(id, row)), id);
    return () ->
        found.stream()
            .findAny()
            .orElseThrow(() -> new RequestException(Reason.CONFLICT, "The writer is closed."));
  }

  /**
   * Whether each blob's writer may still commit it. If so, none of them is closed or settles
   * anything until the transaction ends.
   */
  public boolean lockForCommit(List<BlobId> blobs) {
    Map<Long, Optional<Writer>> writers = new HashMap<>();
    blobs.stream()
        .map(BlobId::writer)
        .distinct()
        .sorted()
        .forEachOrdered(id -> writers.put(id, lockIfOpen(id)));
    return blobs.stream()
        .allMatch(blob ->
            requireNonNull(writers.get(blob.writer()))
                .filter(writer -> mayCommit(writer, blob))
                .isPresent());
  }

  boolean mayCommit(Writer writer, BlobId blob) {
    return blob.prefix() == writer.prefix()
        && blob.writer() == writer.id()
        && writer.sequences().contains(blob.sequence());
  }

  private Optional<Writer> lockIfOpen(long id) {
    return jdbc.sql(LOCK).param(id).query((row, index) -> writerOf(id, row)).optional();
  }

  private static Writer writerOf(long id, ResultSet row) throws SQLException {
    return new Writer(
        id,
        row.getLong("prefix"),
        row.getLong("batch_number"),
        new OpenSequences(
            row.getLong("next_sequence"),
            Set.of((Long[]) row.getArray("pending_sequences").getArray())));
  }

  /** Returns the outcomes of the latest batch, and counts as a sign of life. */
  CommitOutcomes replay(Writer writer) {
    return jdbc.sql(
            "UPDATE writers SET last_seen_at = clock_timestamp() WHERE id = ? RETURNING outcomes")
        .param(writer.id())
        .query((row, index) -> Columns.message(row, "outcomes", CommitOutcomes.parser()))
        .single();
  }

  void record(Writer writer, CommitBatch batch, CommitOutcomes outcomes, Pipeline writes) {
    if (batch.getReport().getClose()) {
      writes.add("DELETE FROM writers WHERE id = ?", writer.id());
      return;
    }
    OpenSequences sequences =
        batch.hasReport() ? writer.sequences().after(batch.getReport()) : writer.sequences();
    writes.add(
        """
        UPDATE writers SET last_seen_at = clock_timestamp(), batch_number = ?, outcomes = ?,
          next_sequence = ?, pending_sequences = ?::bigint[]
        WHERE id = ?
        """,
        batch.getNumber(),
        outcomes.toByteArray(),
        sequences.next(),
        Columns.bigints(sequences.pending(), Long::longValue),
        writer.id());
  }
}
