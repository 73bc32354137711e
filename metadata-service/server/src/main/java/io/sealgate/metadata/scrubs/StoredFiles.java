package io.sealgate.metadata.scrubs;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Attestation;
import io.sealgate.contract.FindFileRequest;
import io.sealgate.contract.FindFileResponse;
import io.sealgate.contract.StoredFile;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.volumes.VolumeNames;
import io.sealgate.metadata.volumes.Volumes;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The roots of a volume of either kind, in the order of their names' bytes and their versions. */
@Component
public final class StoredFiles {
  private static final String FROM_NAME =
      """
      (SELECT key AS name, version, false AS block, delete_marker, size_bytes, root, attestation
       FROM objects
       WHERE volume_id = :volume AND (key, version) >= (:name, :version)
       ORDER BY key, version LIMIT :limit)
      UNION ALL
      SELECT '', 0, true, false, size_bytes, root, attestation FROM block_volumes
      WHERE volume_id = :volume AND (''::bytea, 0) >= (:name, :version)
      UNION ALL
      SELECT convert_to(name, 'UTF8'), 0, true, false, size_bytes, root, attestation FROM snapshots
      WHERE volume_id = :volume AND (convert_to(name, 'UTF8'), 0) >= (:name, :version)
      ORDER BY name, version LIMIT :limit
      """;

  private final JdbcClient jdbc;

  public StoredFiles(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public List<StoredFile> from(long volumeId, ByteString name, long version, int limit) {
    return jdbc.sql(FROM_NAME)
        .param("volume", volumeId)
        .param("name", name.toByteArray())
        .param("version", version)
        .param("limit", limit)
        .query((row, index) ->
            StoredFile.newBuilder()
                .setName(Columns.utf8(row, "name"))
                .setVersion(row.getLong("version"))
                .setDeleteMarker(row.getBoolean("delete_marker"))
                .setBlock(row.getBoolean("block"))
                .setSizeBytes(row.getLong("size_bytes"))
                .setRoot(Columns.bytes(row, "root"))
                .setAttestation(Columns.message(row, "attestation", Attestation.parser()))
                .build())
        .list();
  }

  public FindFileResponse find(FindFileRequest wanted) {
    FindFileResponse.Builder found = FindFileResponse.newBuilder();
    jdbc.sql("SELECT * FROM volumes WHERE name = ? AND kind <> 'copy'")
        .param(VolumeNames.searchable(wanted.getVolume()))
        .query((row, index) -> Volumes.read(row))
        .optional()
        .ifPresent(found::setVolume);
    from(found.getVolume().getId(), wanted.getNameBytes(), wanted.getVersion(), 1).stream()
        .filter(file ->
            file.getName().equals(wanted.getName()) && file.getVersion() == wanted.getVersion())
        .filter(file -> !file.getDeleteMarker())
        .forEach(found::setFile);
    return found.build();
  }
}
