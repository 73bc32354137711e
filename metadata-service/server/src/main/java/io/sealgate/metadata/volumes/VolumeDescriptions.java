package io.sealgate.metadata.volumes;

import io.sealgate.contract.Access;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.ChapSecrets;
import io.sealgate.contract.IscsiTarget;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Rights;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.LeaseTerm;
import io.sealgate.metadata.gateways.GatewayStatuses;
import io.sealgate.metadata.volumekeys.VolumeKeys;
import io.sealgate.metadata.volumekeys.WriterModes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Describes volumes. A CHAP secret is unwrapped only for its user or an administrator. */
@Component
final class VolumeDescriptions {
  // Without a lease in use: the youngest gateway that is alive, or else the last one heard.
  private static final String SELECT =
      """
      SELECT v.*, b.*, used_bytes_of(v.id) AS used_bytes,
        coalesce((SELECT settings FROM bucket_settings WHERE volume_id = v.id), '') AS settings, coalesce(
          (SELECT coalesce(nullif(shared_portal, ''), portal) FROM gateways
           WHERE logged_in AND id = b.lease_gateway AND portal <> ''),
          (SELECT coalesce(nullif(shared_portal, ''), portal) FROM gateways WHERE portal <> ''
           ORDER BY CASE WHEN NOT stopping AND last_heard_at > now() - :lately * interval '1 millisecond'
                    THEN first_heard_at END DESC NULLS LAST, last_heard_at DESC
           LIMIT 1)) AS portal
      FROM volumes v LEFT JOIN LATERAL (
        SELECT size_bytes, write_back, wrapped_target_secret IS NOT NULL AS chap_required, lease_gateway,
               lease_in_use AND %s > clock_timestamp() AS logged_in
        FROM block_volumes WHERE volume_id = v.id LIMIT 1) b ON true
      """
          .formatted(BlockRow.LEASE_END);

  /** What is the same for every volume that one request describes. */
  private record Setting(Caller caller, Map<Long, Access> rights, @Nullable String s3Url) {
    String accessTo(Volume volume) {
      if (caller.manages(volume.getOwner())) {
        return "manage";
      }
      return switch (rights.getOrDefault(volume.getId(), Access.NO_ACCESS)) {
        case WRITE_ACCESS -> "write";
        case READ_ACCESS -> "read";
        default -> "view";
      };
    }
  }

  private final Rights rights;
  private final GatewayStatuses gateways;
  private final JdbcClient jdbc;
  private final IscsiTargets targets;
  private final RewriteJobs rewrites;
  private final long latelyMillis;

  VolumeDescriptions(
      JdbcClient jdbc,
      IscsiTargets targets,
      RewriteJobs rewrites,
      LeaseTerm term,
      Rights rights,
      GatewayStatuses gateways) {
    this.rights = rights;
    this.gateways = gateways;
    this.rewrites = rewrites;
    this.jdbc = jdbc;
    this.targets = targets;
    this.latelyMillis = term.length().toMillis();
  }

  List<VolumeDetails> all(Caller caller) {
    Setting setting = settingOf(caller);
    Map<String, RewriteStatus> latest =
        rewrites.all().stream().collect(Collectors.toMap(RewriteStatus::volume, status -> status));
    return jdbc.sql(SELECT + "WHERE kind <> 'copy' ORDER BY name")
        .param("lately", latelyMillis)
        .query((row, index) ->
            read(row, latest.get(row.getString("name")), loginsShownTo(caller, row), setting))
        .list();
  }

  VolumeDetails named(String name, Caller caller) {
    return describe(name, caller, (row, index) -> loginsShownTo(caller, row));
  }

  /** With that user's way to log in. */
  VolumeDetails asSeenBy(String name, String user, Caller caller) {
    return describe(name, caller, (row, index) -> List.of(user));
  }

  private static List<String> loginsShownTo(Caller caller, ResultSet row) throws SQLException {
    return switch (caller.role()) {
      case ADMINISTRATOR -> List.of(caller.name(), row.getString("owner"));
      case MEMBER -> List.of(caller.name());
      case AUDITOR -> List.of();
    };
  }

  private Setting settingOf(Caller caller) {
    return new Setting(
        caller,
        caller.seesAll() ? Map.of() : rights.of(caller.name()),
        gateways.publicS3Url().orElse(null));
  }

  private VolumeDetails describe(String name, Caller caller, RowMapper<List<String>> users) {
    Setting setting = settingOf(caller);
    RewriteStatus latest = rewrites.of(name).orElse(null);
    return jdbc.sql(SELECT + "WHERE name = :name")
        .param("lately", latelyMillis)
        .param("name", VolumeNames.searchable(name))
        .query((row, index) -> read(row, latest, users.mapRow(row, index), setting))
        .optional()
        .orElseThrow(() -> Volumes.missing(name));
  }

  private VolumeDetails read(
      ResultSet row, @Nullable RewriteStatus rewrite, List<String> users, Setting setting)
      throws SQLException {
    Volume volume = Volumes.read(row);
    String kind = row.getString("kind");
    boolean block = kind.equals(VolumeSpec.BLOCK_KIND);
    IscsiTarget target =
        block
            ? users.stream()
                .flatMap(user -> targets.forUser(volume.getId(), user).stream())
                .findFirst()
                .orElse(null)
            : null;
    String portal = block ? row.getString("portal") : null;
    PlaintextChoice kept = PlaintextChoice.describing(volume.getPlaintext());
    BucketSettings bucket = Columns.message(row, "settings", BucketSettings.parser());
    return new VolumeDetails(
        volume.getName(),
        kind,
        volume.getScheme(),
        volume.getBlockBytes(),
        VolumeKeys.versionName(volume.getKeyVersion()),
        WriterModes.name(volume.getWriterAuthentication()),
        volume.getEndToEnd(),
        volume.getOwner(),
        setting.accessTo(volume),
        Instant.ofEpochSecond(volume.getCreatedEpochSeconds()),
        kept.plaintext(),
        kept.preset(),
        kept.reuseThreshold(),
        row.getLong("rewrite_bytes_per_second"),
        rewrite,
        block ? null : setting.s3Url(),
        block ? null : row.getLong("used_bytes"),
        block ? null : volume.getQuotaBytes(),
        block ? null : Spelling.VERSIONING.of(bucket.getVersioning()),
        block ? null : new BucketExposure(volume.getName(), bucket).publicThrough(),
        row.getObject("size_bytes", Long.class),
        row.getObject("write_back", Boolean.class),
        row.getObject("logged_in", Boolean.class),
        block ? IscsiTargets.iqn(volume.getName()) : null,
        row.getObject("chap_required", Boolean.class),
        portal,
        target == null || portal == null ? null : url(target, portal),
        target == null || !target.hasChap() ? null : chap(target.getChap()));
  }

  /** In the form that libiscsi and qemu take. */
  private static String url(IscsiTarget target, String portal) {
    ChapSecrets chap = target.getChap();
    String login = target.hasChap() ? chap.getUser() + "%" + chap.getSecret() + "@" : "";
    return "iscsi://" + login + portal + "/" + target.getIqn() + "/0";
  }

  private static VolumeDetails.Chap chap(ChapSecrets chap) {
    return new VolumeDetails.Chap(
        chap.getUser(),
        chap.getSecret(),
        chap.getTargetUser(),
        chap.getTargetSecret(),
        chap.getReadOnly());
  }
}
