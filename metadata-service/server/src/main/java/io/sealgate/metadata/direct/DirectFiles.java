package io.sealgate.metadata.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.protobuf.ByteString;
import io.sealgate.contract.EpochUse;
import io.sealgate.contract.FileRight;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ReportDamageRequest;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Rights;
import io.sealgate.metadata.backends.OwedCopies;
import io.sealgate.metadata.commits.EpochList;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.events.Events;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.objects.Lookups;
import io.sealgate.metadata.objects.ObjectListing;
import io.sealgate.metadata.users.PublicKeys;
import io.sealgate.metadata.volumekeys.Forgery;
import io.sealgate.metadata.volumekeys.KeyObjects;
import io.sealgate.metadata.volumekeys.VolumeKeys;
import io.sealgate.sharing.KeyBundle;
import io.sealgate.sharing.pgp.PgpCertificate;
import io.swagger.v3.oas.annotations.media.Schema;
import java.sql.ResultSet;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Shows a volume's files to those who may read them. */
@Component
final class DirectFiles {
  record FileSummary(String key, long sizeBytes, String etag, Instant modifiedAt) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record FileEntry(
      @Schema(description = "An ObjectEntry message of the contract, in base64.") String entry,
      @Schema(
              description =
                  "For a grant on this file alone: the keys of its epochs, wrapped to the caller.")
          @Nullable String wrappedKeys) {}

  private record Row(ObjectEntry entry, List<EpochUse> epochs) {}

  private static final int PAGE = 1000;

  private final JdbcClient jdbc;
  private final OwedCopies copies;
  private final Rights rights;
  private final ObjectListing listing;
  private final PublicKeys publicKeys;
  private final VolumeKeys keys;
  private final KeyObjects keyObjects;
  private final Forgery forgery;
  private final Events events;

  DirectFiles(
      JdbcClient jdbc,
      OwedCopies copies,
      Rights rights,
      ObjectListing listing,
      PublicKeys publicKeys,
      VolumeKeys keys,
      KeyObjects keyObjects,
      Forgery forgery,
      Events events) {
    this.jdbc = jdbc;
    this.copies = copies;
    this.rights = rights;
    this.listing = listing;
    this.publicKeys = publicKeys;
    this.keys = keys;
    this.keyObjects = keyObjects;
    this.forgery = forgery;
    this.events = events;
  }

  /** A page of them, by key. Someone who was granted single files sees just those. */
  List<FileSummary> list(Volume volume, String prefix, String after, Caller caller) {
    Stream<ObjectEntry> entries =
        readsAll(volume, caller)
            ? listing
                .list(
                    ListObjectsRequest.newBuilder()
                        .setVolumeId(volume.getId())
                        .setPrefix(prefix)
                        .setAfter(after)
                        .setLimit(PAGE)
                        .build())
                .getObjectsList()
                .stream()
            : granted(volume, caller)
                .filter(key ->
                    key.startsWith(prefix)
                        && Arrays.compareUnsigned(key.getBytes(UTF_8), after.getBytes(UTF_8)) > 0)
                .flatMap(key -> find(volume, key).stream())
                .map(Row::entry);
    return entries
        .map(entry ->
            new FileSummary(
                entry.getKey(),
                entry.getSizeBytes(),
                entry.getEtag(),
                Instant.ofEpochSecond(entry.getModifiedEpochSeconds())))
        .toList();
  }

  FileEntry show(Volume volume, String key, Caller caller) {
    Row row = require(volume, key, caller);
    if (row.entry().getAttributes().hasCustomerEncryption()) {
      throw new RequestException(
          Reason.CONFLICT,
          "The file was stored with a customer's key (SSE-C), and only an S3 client with that key can read it.");
    }
    return new FileEntry(
        Base64.getEncoder().encodeToString(row.entry().toByteArray()),
        volume.getEndToEnd() ? null : wrappedKeys(volume, row, caller).orElse(null));
  }

  /**
   * The cause is not the client's to word, so it cannot fill the table. Returns whether the root is
   * live.
   */
  boolean reportDamage(Volume volume, String key, ByteString root, int backend, Caller caller) {
    ObjectEntry current = require(volume, key, caller).entry();
    List<BlobId> blobs =
        jdbc.sql("SELECT blobs FROM objects WHERE volume_id = ? AND key = ? AND version = ?")
            .params(volume.getId(), key.getBytes(UTF_8), current.getVersion())
            .query((row, index) -> BlobId.unpack(row.getBytes(1)))
            .optional()
            .orElse(List.of());
    if (copies.lags(backend, blobs)) {
      throw new RequestException(
          Reason.CONFLICT,
          "That backend does not have the file yet; use another, or try again later.");
    }
    return events.recordIfLive(
        ReportDamageRequest.newBuilder()
            .setVolumeId(volume.getId())
            .setKey(key)
            .setVersion(current.getVersion())
            .setRoot(root)
            .setCause("the direct client of " + caller.name() + " could not verify it")
            .setLengthBytes(current.getSizeBytes())
            .build());
  }

  /**
   * Derived at each request, from the epochs that the file has now, and so outlasting a rewrite.
   */
  private Optional<String> wrappedKeys(Volume volume, Row row, Caller caller) {
    boolean handsKeys =
        jdbc.sql(
                "SELECT FROM file_grants WHERE user_name = ? AND volume_id = ? AND key = ? AND NOT gateway_only")
            .params(caller.name(), volume.getId(), row.entry().getKeyBytes().toByteArray())
            .query(ResultSet::next);
    Optional<PgpCertificate> reader =
        handsKeys ? publicKeys.usable(caller.name()) : Optional.empty();
    List<ByteString> versions =
        row.epochs().stream().map(EpochUse::getKeyVersion).distinct().toList();
    if (reader.isEmpty() || !versions.stream().allMatch(forgery::tryHandToReader)) {
      return Optional.empty();
    }
    KeyBundle bundle = new KeyBundle();
    for (ByteString version : versions) {
      byte[] volumeKey = keys.require(volume.getId(), version).reveal();
      row.epochs().stream()
          .filter(epoch -> epoch.getKeyVersion().equals(version))
          .forEach(epoch -> bundle.putEpoch(epoch, volumeKey));
    }
    return reader.map(key -> bundle.wrapTo(key, keyObjects.subjectOf(volume)));
  }

  private Row require(Volume volume, String key, Caller caller) {
    if (!readsAll(volume, caller) && granted(volume, caller).noneMatch(key::equals)) {
      throw new RequestException(Reason.FORBIDDEN, "You have no access to this file.");
    }
    return find(volume, key)
        .orElseThrow(() ->
            new RequestException(
                Reason.NOT_FOUND, "The volume " + volume.getName() + " has no such file."));
  }

  private Optional<Row> find(Volume volume, String key) {
    return jdbc.sql("SELECT * FROM current_objects WHERE volume_id = ? AND key = ?")
        .params(volume.getId(), key.getBytes(UTF_8))
        .query((row, index) ->
            new Row(Lookups.entry(row, key), EpochList.unpack(row.getBytes("epochs"))))
        .optional();
  }

  private boolean readsAll(Volume volume, Caller caller) {
    return caller.isAdministrator() || rights.of(caller.name()).containsKey(volume.getId());
  }

  private Stream<String> granted(Volume volume, Caller caller) {
    return rights.filesOf(caller.name()).stream()
        .filter(file -> file.getVolumeId() == volume.getId())
        .map(FileRight::getKey);
  }
}
