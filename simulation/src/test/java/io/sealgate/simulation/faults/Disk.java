package io.sealgate.simulation.faults;

import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.simulation.machine.Dice;
import io.sealgate.simulation.model.Chronicle;
import io.sealgate.simulation.model.Effect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A backend's content, of which only the synced bytes outlast a power cut. */
public final class Disk {
  private static final List<Disk> ALL = new ArrayList<>();

  /** How it answers. */
  public enum State {
    WORKING,
    FULL,
    UNREACHABLE,
    /** It looks empty, marker and all. */
    UNMOUNTED
  }

  /** This disk's copy of a blob. */
  static final class Copy {
    byte[] bytes = new byte[0];
    int syncedBytes;
    boolean beingWritten;

    void put(int offset, byte[] more) {
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length, offset + more.length));
      System.arraycopy(more, 0, bytes, offset, more.length);
    }
  }

  final Map<BlobId, Copy> copies = new LinkedHashMap<>();
  final Dice dice;
  final Chronicle chronicle;
  final Hazards hazards;

  /** If not, it is like S3: a blob is whole or absent, and ends at its first sync. */
  final boolean appends;

  Optional<String> marker = Optional.empty();
  State state = State.WORKING;
  int powerCuts;
  private final String url;

  private Disk(String url, Dice dice, Chronicle chronicle, Hazards hazards) {
    this.url = url;
    this.dice = dice;
    this.chronicle = chronicle;
    this.hazards = hazards;
    this.appends = dice.percent(70);
  }

  /** Takes the place of the last seed's disks. */
  public static void install(int count, Dice dice, Chronicle chronicle, Hazards hazards) {
    ALL.clear();
    for (int number = 1; number <= count; number++) {
      ALL.add(new Disk("file:///disk" + number, dice, chronicle, hazards));
    }
  }

  public static List<Disk> all() {
    return List.copyOf(ALL);
  }

  public static Disk at(String url) {
    return ALL.stream().filter(disk -> disk.url.equals(url)).findAny().orElseThrow();
  }

  public Backend connect() {
    return new DiskBackend(this);
  }

  public String url() {
    return url;
  }

  public boolean holds(BlobId id, byte[] content) {
    return copies.containsKey(id) && Arrays.equals(copies.get(id).bytes, content);
  }

  public State state() {
    return state;
  }

  public void become(State next) {
    state = next;
  }

  /** Open writers fail from now on. Of their unsynced bytes some are lost, and some are garbage. */
  public void cutPower() {
    powerCuts++;
    chronicle.note("  power cut: " + this);
    for (BlobId id : List.copyOf(copies.keySet())) {
      Copy copy = copies.get(id);
      copy.beingWritten = false;
      if (copy.syncedBytes < copy.bytes.length) {
        loseUnsynced(id, copy);
      }
    }
  }

  private void loseUnsynced(BlobId id, Copy copy) {
    if (appends && dice.percent(50)) {
      int length = dice.between(copy.syncedBytes + 1, copy.bytes.length);
      int soundBytes = dice.between(copy.syncedBytes, length - 1);
      copy.bytes = Arrays.copyOf(copy.bytes, soundBytes);
      copy.put(soundBytes, dice.noise(length - soundBytes));
      chronicle.note(Effect.WRITE_TORN, id);
      return;
    }
    copy.bytes = Arrays.copyOf(copy.bytes, copy.syncedBytes);
    if (copy.syncedBytes == 0) {
      copies.remove(id);
    }
    chronicle.note(Effect.UNSYNCED_WRITE_LOST, id);
  }

  @Override
  public String toString() {
    return url.substring(url.lastIndexOf('/') + 1);
  }
}
