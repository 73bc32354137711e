package io.sealgate.metadata.recovery;

import com.google.protobuf.ByteString;
import io.sealgate.contract.RecoveredItem;
import io.sealgate.contract.RecoveredKey;
import io.sealgate.contract.RecoveredVolume;
import io.sealgate.contract.StoredFile;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Sessions;
import io.sealgate.metadata.keyring.Keyring;
import io.sealgate.metadata.keyring.KeyringMasterKey;
import io.sealgate.metadata.keys.MasterKey;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.scrubs.StoredFiles;
import io.sealgate.metadata.volumekeys.VolumeKeys;
import io.sealgate.metadata.volumes.Volumes;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Writes out every volume with its keys, and then its roots, as delimited messages. */
final class FileExport {
  private static final int FILES_PER_QUERY = 1000;

  private FileExport() {}

  static void write(Sessions sessions, Keyring keyring, OutputStream pipe) throws IOException {
    OutputStream out = new BufferedOutputStream(pipe);
    try (Sessions.Session session = sessions.openForLongWork()) {
      JdbcClient jdbc = session.jdbc();
      MasterKey masterKey = new KeyringMasterKey(keyring, jdbc);
      for (Volume volume :
          jdbc.sql("SELECT * FROM volumes WHERE kind <> 'copy' ORDER BY name")
              .query((row, index) -> Volumes.read(row))
              .list()) {
        RecoveredVolume keyed =
            RecoveredVolume.newBuilder()
                .setVolume(volume)
                .addAllKeys(keysOf(volume, jdbc, masterKey))
                .build();
        RecoveredItem.newBuilder().setVolume(keyed).build().writeDelimitedTo(out);
        writeFiles(new StoredFiles(jdbc), volume, out);
      }
    }
    out.flush();
  }

  private static List<RecoveredKey> keysOf(Volume volume, JdbcClient jdbc, MasterKey masterKey) {
    return jdbc.sql(
            "SELECT id, wrapped_key FROM volume_keys WHERE volume_id = ? AND wrapped_key IS NOT NULL")
        .param(volume.getId())
        .query((row, index) -> {
          ByteString version = Columns.bytes(row, "id");
          Secret key = VolumeKeys.unwrap(masterKey, version, row.getBytes("wrapped_key"));
          return RecoveredKey.newBuilder()
              .setVersion(version)
              .setKey(ByteString.copyFrom(key.reveal()))
              .build();
        })
        .list();
  }

  private static void writeFiles(StoredFiles files, Volume volume, OutputStream out)
      throws IOException {
    List<StoredFile> some = files.from(volume.getId(), ByteString.EMPTY, 0, FILES_PER_QUERY);
    while (!some.isEmpty()) {
      for (StoredFile file : some) {
        if (!file.getDeleteMarker()) {
          RecoveredItem.newBuilder().setFile(file).build().writeDelimitedTo(out);
        }
      }
      some =
          files.from(
              volume.getId(),
              some.getLast().getNameBytes(),
              some.getLast().getVersion() + 1,
              FILES_PER_QUERY);
    }
  }
}
