package io.sealgate.metadata.commits;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.PartList;
import io.sealgate.metadata.database.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A row of {@code objects}, as one transaction sees and changes it. */
final class StoredVersion {
  /** What is written once, and never read back by a commit. */
  record Description(String etag, Attributes attributes, PartList parts) {}

  /** What a rewrite replaces. */
  record Body(StoredContent content, ByteString lineage, ByteString attestation) {}

  static final String COLUMNS =
      "version, has_version_id, delete_marker, modified_epoch_seconds, replaced_epoch_seconds, etag, settings, lineage, attestation, "
          + StoredContent.COLUMNS;

  private static final long NEVER = -1;

  final long version;
  final boolean hasId;
  final boolean marker;
  final long modifiedEpochSeconds;
  final Description description;

  /** Whether this transaction made it. */
  final boolean fresh;

  private Body body;
  private ObjectSettings settings;
  private long replacedEpochSeconds = NEVER;
  private boolean changed;

  /** A new version or, with no description, a delete marker. */
  StoredVersion(
      long version,
      boolean hasId,
      long nowEpochSeconds,
      @Nullable Description description,
      Body body,
      ObjectSettings settings) {
    this.version = version;
    this.hasId = hasId;
    this.marker = description == null;
    this.modifiedEpochSeconds = nowEpochSeconds;
    this.description = description == null ? described("") : description;
    this.fresh = true;
    this.body = body;
    this.settings = settings;
  }

  StoredVersion(ResultSet row) throws SQLException {
    version = row.getLong("version");
    hasId = row.getBoolean("has_version_id");
    marker = row.getBoolean("delete_marker");
    modifiedEpochSeconds = row.getLong("modified_epoch_seconds");
    description = described(row.getString("etag"));
    fresh = false;
    body =
        new Body(
            StoredContent.read(row),
            Columns.bytes(row, "lineage"),
            Columns.bytes(row, "attestation"));
    settings = Columns.message(row, "settings", ObjectSettings.parser());
    replacedEpochSeconds =
        requireNonNullElse(row.getObject("replaced_epoch_seconds", Long.class), NEVER);
  }

  private static Description described(String etag) {
    return new Description(etag, Attributes.getDefaultInstance(), PartList.getDefaultInstance());
  }

  Body body() {
    return body;
  }

  StoredContent content() {
    return body.content();
  }

  ObjectSettings settings() {
    return settings;
  }

  /** Negative for a key's newest. */
  long replacedEpochSeconds() {
    return replacedEpochSeconds;
  }

  boolean needsWriting() {
    return fresh || changed;
  }

  void replaceBody(Body next) {
    body = next;
    changed = true;
  }

  void replaceSettings(ObjectSettings next) {
    settings = next;
    changed = true;
  }

  void retire(long nowEpochSeconds) {
    replacedEpochSeconds = nowEpochSeconds;
    changed = true;
  }

  void becomeNewest() {
    changed |= replacedEpochSeconds != NEVER;
    replacedEpochSeconds = NEVER;
  }

  /** What a precondition is judged against. */
  ObjectEntry summary() {
    return ObjectEntry.newBuilder()
        .setEtag(description.etag())
        .setSizeBytes(content().sizeBytes())
        .setModifiedEpochSeconds(modifiedEpochSeconds)
        .build();
  }

  CommitOutcome.Builder outcome() {
    return CommitOutcome.newBuilder().setVersion(hasId ? version : 0).setDeleteMarker(marker);
  }
}
