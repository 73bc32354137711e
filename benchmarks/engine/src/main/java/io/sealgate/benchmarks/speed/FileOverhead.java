package io.sealgate.benchmarks.speed;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.sealgate.benchmarks.report.Table;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.LocalObject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * The user-space file system's measure: one large file, in records of 128 KB, against a plain one.
 */
final class FileOverhead {
  private static final int RECORD_BYTES = 128 << 10;

  private final LocalEngine engine;
  private final Path plain;
  private final long lengthBytes;
  private final byte[] record = new byte[RECORD_BYTES];
  private final List<LocalObject> latest = new ArrayList<>();

  private FileOverhead(LocalEngine engine, Path plain, long lengthBytes) {
    this.engine = engine;
    this.plain = plain;
    this.lengthBytes = lengthBytes;
    new Random(1).nextBytes(record);
  }

  static Table measure(BlobStore store, Path folder, Scale scale) throws IOException {
    Table table =
        new Table(
            "",
            "`merkle-xts`, MB/s",
            "Plain file",
            "Ratio (least to greatest)",
            "Overhead",
            "In the paper");
    Path plain = folder.resolve("plain-file");
    try (LocalEngine engine = LocalEngine.over(store)) {
      FileOverhead files = new FileOverhead(engine, plain, scale.fileBytes());
      table.row(
          files.row(
              "Write", Duel.of(scale.rounds(), files::writeSealed, files::writePlain), "58%"));
      table.row(
          files.row("Read", Duel.of(scale.rounds(), files::readSealed, files::readPlain), "55%"));
    } finally {
      Files.deleteIfExists(plain);
    }
    return table;
  }

  private List<String> row(String label, Duel duel, String published) {
    return List.of(
        label,
        Duel.megabytesASecond(lengthBytes, duel.ours()),
        Duel.megabytesASecond(lengthBytes, duel.theirs()),
        duel.ratio().toString(),
        Math.round(100 * (1 - duel.ratio().median())) + "%",
        published);
  }

  private double writeSealed() throws IOException {
    if (!latest.isEmpty()) {
      latest.removeFirst().free();
    }
    SealingPolicy policy = engine.policy(Scheme.MERKLE_XTS, BlockSize.KIB_64);
    return Duel.secondsOf(() -> latest.add(Records.store(engine, policy, record, lengthBytes)));
  }

  private double readSealed() throws IOException {
    return Duel.secondsOf(() -> {
      for (long at = 0; at < lengthBytes; at += RECORD_BYTES) {
        engine.read(latest.getFirst(), at, RECORD_BYTES, OutputStream.nullOutputStream());
      }
    });
  }

  private double writePlain() throws IOException {
    Files.deleteIfExists(plain);
    ByteBuffer bytes = ByteBuffer.allocateDirect(RECORD_BYTES).put(record);
    return Duel.secondsOf(() -> {
      try (FileChannel file = FileChannel.open(plain, CREATE_NEW, WRITE)) {
        for (long at = 0; at < lengthBytes; ) {
          at += file.write(bytes.clear());
        }
        file.force(false);
      }
    });
  }

  private double readPlain() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocateDirect(RECORD_BYTES);
    return Duel.secondsOf(() -> {
      try (FileChannel file = FileChannel.open(plain, READ)) {
        for (long at = 0; at < lengthBytes; ) {
          at += file.read(bytes.clear());
        }
      }
    });
  }
}
