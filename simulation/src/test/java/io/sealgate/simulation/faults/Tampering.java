package io.sealgate.simulation.faults;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.simulation.machine.Dice;
import io.sealgate.simulation.model.Chronicle;
import io.sealgate.simulation.model.Effect;
import io.sealgate.simulation.model.Violation;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The adversary. It puts everything back at the end, so that no loss can hide behind its work. */
public final class Tampering {
  private static final Pattern BLOB = Pattern.compile("\\p{XDigit}{16}(/\\p{XDigit}+){3}");

  private final Dice dice;
  private final Chronicle chronicle;
  private final Deque<Runnable> undoings = new ArrayDeque<>();
  private final Set<String> blobs = new HashSet<>();

  public Tampering(Dice dice, Chronicle chronicle) {
    this.dice = dice;
    this.chronicle = chronicle;
  }

  /** Changes, swaps, cuts or removes a copy of some blob. */
  public void strike() {
    Disk disk = dice.among(Disk.all());
    List<BlobId> stored =
        disk.copies.keySet().stream().filter(id -> disk.copies.get(id).syncedBytes > 0).toList();
    if (stored.isEmpty()) {
      return;
    }
    BlobId id = dice.among(stored);
    if (!blobs.add(id.path())) {
      return;
    }
    Disk.Copy copy = disk.copies.get(id);
    byte[] sound = Arrays.copyOf(copy.bytes, copy.syncedBytes);
    String deed = spoil(disk, id, copy, disk.copies.get(dice.among(stored)));
    chronicle.note(Effect.BLOB_TAMPERED_WITH, id + " on " + disk + ", " + deed);
    boolean removed = !disk.copies.containsKey(id);
    undoings.push(() -> putBack(disk, id, sound, removed));
  }

  private String spoil(Disk disk, BlobId id, Disk.Copy copy, Disk.Copy other) {
    int at = dice.below(copy.syncedBytes);
    return switch (dice.below(copy.beingWritten ? 2 : 4)) {
      case 0 -> {
        copy.put(at, new byte[] {(byte) (copy.bytes[at] ^ (1 << dice.below(8)))});
        yield "a bit flipped at " + at;
      }
      case 1 -> {
        copy.put(0, Arrays.copyOf(other.bytes, Math.min(at + 1, other.bytes.length)));
        yield "another's bytes up to " + at;
      }
      case 2 -> {
        copy.bytes = Arrays.copyOf(copy.bytes, at);
        copy.syncedBytes = at;
        yield "cut at " + at;
      }
      default -> {
        disk.copies.remove(id);
        yield "removed";
      }
    };
  }

  /** Catching up may have spread the damage. A copy that the product deleted stays deleted. */
  private static void putBack(Disk victim, BlobId id, byte[] sound, boolean removed) {
    if (removed) {
      victim.copies.putIfAbsent(id, new Disk.Copy());
    }
    for (Disk disk : Disk.all()) {
      Disk.Copy copy = disk.copies.get(id);
      if (copy != null) {
        int length = disk.equals(victim) ? sound.length : Math.min(sound.length, copy.syncedBytes);
        copy.put(0, Arrays.copyOf(sound, length));
        copy.syncedBytes = Math.max(copy.syncedBytes, length);
      }
    }
  }

  public void undoAll() {
    undoings.forEach(Runnable::run);
    undoings.clear();
  }

  /** Throws unless the adversary has been at the blob that the cause names, or at any if none. */
  public void requireBehind(String cause) {
    Matcher named = BLOB.matcher(cause);
    if (named.find() ? !blobs.contains(named.group()) : blobs.isEmpty()) {
      throw new Violation(Violation.Kind.FALSE_ALARM, cause);
    }
  }
}
