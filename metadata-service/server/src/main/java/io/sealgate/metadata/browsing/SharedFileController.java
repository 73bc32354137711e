package io.sealgate.metadata.browsing;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.database.Columns;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "objects")
final class SharedFileController {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record SharedFile(
      String volume,
      String key,
      String grantedBy,
      Instant grantedAt,
      @Schema(description = "Absent while no object has that key.") @Nullable Long sizeBytes) {}

  private static final String GRANTED =
      """
      SELECT g.*, (SELECT name FROM volumes WHERE id = g.volume_id) AS volume,
             (SELECT size_bytes FROM current_objects WHERE volume_id = g.volume_id AND key = g.key)
      FROM file_grants g WHERE user_name = ? ORDER BY volume, key
      """;

  private final JdbcClient jdbc;

  SharedFileController(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  @GetMapping("/api/v1/me/files")
  @Allow(Who.USERS)
  @Operation(summary = "List the single files that have been shared with the caller")
  List<SharedFile> listSharedFiles(Caller caller) {
    return jdbc.sql(GRANTED)
        .param(caller.name())
        .query((row, index) ->
            new SharedFile(
                row.getString("volume"),
                Columns.utf8(row, "key"),
                row.getString("granted_by"),
                Columns.instant(row, "granted_at"),
                row.getObject("size_bytes", Long.class)))
        .list();
  }
}
