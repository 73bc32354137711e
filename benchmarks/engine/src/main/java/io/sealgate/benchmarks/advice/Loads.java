package io.sealgate.benchmarks.advice;

import static io.sealgate.benchmarks.advice.Filling.base64;
import static io.sealgate.benchmarks.advice.Filling.hex;
import static io.sealgate.benchmarks.advice.Filling.jdkFile;
import static io.sealgate.benchmarks.advice.Filling.mixed;
import static io.sealgate.benchmarks.advice.Filling.noise;
import static io.sealgate.benchmarks.advice.Filling.text;
import static io.sealgate.benchmarks.advice.Load.disk;
import static io.sealgate.benchmarks.advice.Load.objects;

import io.sealgate.advisor.Choice;
import java.util.List;

/**
 * The workloads. Whoever changes the model because of a held-out one must move that one to the
 * tuning set, and hold out a new one.
 */
final class Loads {
  private static final int KIB = 1 << 10;
  private static final int MIB = 1 << 20;
  private static final Choice USUAL_OBJECTS = new Choice("merkle", 64 * KIB);
  private static final Choice USUAL_DISK = new Choice("merkle", 4 * KIB);

  private Loads() {}

  /** Between them they take every path that the others do. */
  static List<Load> warmUp() {
    return List.of(
        objects(
            "warm-up",
            USUAL_OBJECTS,
            mixed(0.5, 64 * KIB),
            new Script(0)
                .put(4 * MIB, KIB, 32 * KIB)
                .put(12 * MIB, MIB, 4 * MIB)
                .getAll()
                .getRanges(1000, 4 * KIB, 1)),
        disk(
            "warm-up",
            USUAL_DISK,
            16 * MIB,
            mixed(0.5, 64 * KIB),
            new Script(0)
                .sweep(true, 0, 16 * MIB, 256 * KIB)
                .scatter(2000, 0.4, 16 * MIB, 8 * KIB)));
  }

  /** The model's constants were fitted to these. */
  static List<Load> tuning() {
    return List.of(
        objects(
            "8 MiB, text, read once",
            USUAL_OBJECTS,
            text(),
            new Script(1).put(64 * MIB, 8 * MIB, 8 * MIB).getAll()),
        objects(
            "2 to 200 KiB, half random, read once",
            USUAL_OBJECTS,
            mixed(0.5, 256 * KIB),
            new Script(2).put(64 * MIB, 2 * KIB, 200 * KIB).getAll()),
        objects(
            "16 MiB, random, 4 KiB ranges",
            USUAL_OBJECTS,
            noise(),
            new Script(3).put(64 * MIB, 16 * MIB, 16 * MIB).getRanges(6000, 4 * KIB, 4 * KIB)),
        objects(
            "1 to 4 MiB, finely mixed, 20 KiB ranges",
            USUAL_OBJECTS,
            mixed(0.6, 8 * KIB),
            new Script(4).put(64 * MIB, MIB, 4 * MIB).getRanges(3000, 20 * KIB, 1)),
        disk(
            "text in 1 MiB writes, read once",
            USUAL_DISK,
            256 * MIB,
            text(),
            new Script(5).sweep(true, 0, 64 * MIB, MIB).sweep(false, 0, 64 * MIB, MIB)),
        disk(
            "random in 64 KiB writes, 4 KiB reads",
            USUAL_DISK,
            256 * MIB,
            noise(),
            new Script(6).sweep(true, 0, 96 * MIB, 64 * KIB).scatter(8000, 0, 96 * MIB, 4 * KIB)),
        disk(
            "text, then a few 4 KiB overwrites",
            USUAL_DISK,
            64 * MIB,
            text(),
            new Script(7).sweep(true, 0, 64 * MIB, 512 * KIB).scatter(400, 1, 64 * MIB, 4 * KIB)),
        disk(
            "text, then 4 KiB reads and writes",
            USUAL_DISK,
            64 * MIB,
            text(),
            new Script(8).sweep(true, 0, 64 * MIB, MIB).scatter(6000, 0.5, 64 * MIB, 4 * KIB)),
        disk(
            "half random, then 32 KiB writes to a hot quarter",
            USUAL_DISK,
            64 * MIB,
            mixed(0.5, 64 * KIB),
            new Script(9).sweep(true, 0, 64 * MIB, MIB).scatter(1500, 1, 16 * MIB, 32 * KIB)),
        disk(
            "text in scattered 128 KiB writes, thin",
            USUAL_DISK,
            1024 * MIB,
            text(),
            new Script(10).scatter(600, 1, 1024 * MIB, 128 * KIB)),
        disk(
            "text in scattered 64 KiB writes, dense",
            new Choice("entropy", 16 * KIB),
            48 * MIB,
            text(),
            new Script(11).scatter(2000, 0.8, 48 * MIB, 64 * KIB)),
        disk(
            "a database of 20% random pages, 8 KiB, a fifth writes",
            USUAL_DISK,
            128 * MIB,
            mixed(0.2, 8 * KIB),
            new Script(109)
                .sweep(true, 0, 72 * MIB, 512 * KIB)
                .scatter(9000, 0.2, 72 * MIB, 8 * KIB)),
        disk(
            "a journal of hex digits in 32 KiB writes, replayed",
            new Choice("compress", 4 * KIB),
            1024 * MIB,
            hex(),
            new Script(111)
                .sweep(true, 0, 76 * MIB, 32 * KIB)
                .sweep(false, 0, 76 * MIB, 256 * KIB)),
        disk(
            "a text log in 16 KiB writes",
            USUAL_DISK,
            128 * MIB,
            text(),
            new Script(12).sweep(true, 0, 64 * MIB, 16 * KIB)),
        disk(
                "text, then 16 KiB reads and writes",
                USUAL_DISK,
                64 * MIB,
                text(),
                new Script(13)
                    .sweep(true, 0, 64 * MIB, 128 * KIB)
                    .scatter(3000, 0.5, 64 * MIB, 16 * KIB))
            .withWriteBack());
  }

  static List<Load> heldOut() {
    return List.of(
        objects(
            "backups of 20 to 50 MiB, random, never read",
            new Choice("entropy", 4 * KIB),
            noise(),
            new Script(101).put(100 * MIB, 20 * MIB, 50 * MIB)),
        objects(
            "logs of 100 KiB to 3 MiB, text, read twice",
            new Choice("merkle-xts", 16 * KIB),
            text(),
            new Script(102).put(70 * MIB, 100 * KIB, 3 * MIB).getAll().getAll()),
        objects(
            "thumbnails of 5 to 40 KiB, random, read once",
            USUAL_OBJECTS,
            noise(),
            new Script(103).put(64 * MIB, 5 * KIB, 40 * KIB).getAll()),
        objects(
            "the JDK's class files in 30 KiB to 10 MiB, read once",
            USUAL_OBJECTS,
            jdkFile("lib/modules"),
            new Script(104).put(80 * MIB, 30 * KIB, 10 * MIB).getAll()),
        objects(
            "mail of 20 KiB to 2 MiB, Base64, read once",
            new Choice("compress", 64 * KIB),
            base64(),
            new Script(105).put(66 * MIB, 20 * KIB, 2 * MIB).getAll()),
        objects(
            "tables of 6 to 24 MiB, 30% random, 2 KiB ranges",
            USUAL_OBJECTS,
            mixed(0.3, 32 * KIB),
            new Script(106).put(72 * MIB, 6 * MIB, 24 * MIB).getRanges(9000, 2 * KIB, 512)),
        objects(
            "media of 3 to 12 MiB, 90% random, 300 KiB ranges",
            new Choice("merkle", 4 * KIB),
            mixed(0.9, 512 * KIB),
            new Script(107).put(120 * MIB, 3 * MIB, 12 * MIB).getRanges(500, 300 * KIB, 1)),
        disk(
            "the JDK's class files in 256 KiB writes, 128 KiB reads",
            USUAL_DISK,
            512 * MIB,
            jdkFile("lib/modules"),
            new Script(108)
                .sweep(true, 0, 88 * MIB, 256 * KIB)
                .scatter(800, 0, 88 * MIB, 128 * KIB)),
        disk(
            "a mail store of 10% random pages, 16 KiB, a tenth writes",
            USUAL_DISK,
            160 * MIB,
            mixed(0.1, 16 * KIB),
            new Script(115)
                .sweep(true, 0, 84 * MIB, 256 * KIB)
                .scatter(9000, 0.1, 84 * MIB, 16 * KIB)),
        disk(
            "encrypted by its host, 16 KiB, a third writes",
            new Choice("merkle-xts", 4 * KIB),
            80 * MIB,
            noise(),
            new Script(110).sweep(true, 0, 80 * MIB, MIB).scatter(4000, 0.33, 80 * MIB, 16 * KIB)),
        disk(
            "a journal of Base64 in 128 KiB writes, replayed",
            new Choice("compress", 4 * KIB),
            1024 * MIB,
            base64(),
            new Script(116)
                .sweep(true, 0, 92 * MIB, 128 * KIB)
                .sweep(false, 0, 92 * MIB, 32 * KIB)),
        disk(
            "thin, 40% random, scattered 256 KiB writes",
            USUAL_DISK,
            2048L * MIB,
            mixed(0.4, 128 * KIB),
            new Script(112).scatter(380, 1, 2048L * MIB, 256 * KIB)),
        disk(
            "an index of text, 4 KiB reads with a few writes",
            new Choice("entropy", 64 * KIB),
            96 * MIB,
            text(),
            new Script(113)
                .sweep(true, 0, 68 * MIB, 128 * KIB)
                .scatter(9000, 0.03, 68 * MIB, 4 * KIB)),
        disk(
                "scratch space, 70% random, 64 KiB in a hot half",
                USUAL_DISK,
                80 * MIB,
                mixed(0.7, 256 * KIB),
                new Script(114)
                    .sweep(true, 0, 80 * MIB, 256 * KIB)
                    .scatter(1400, 0.4, 40 * MIB, 64 * KIB))
            .withWriteBack());
  }
}
