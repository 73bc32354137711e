package io.sealgate.metadata.doctor;

import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.backends.BackendDescriptions;
import io.sealgate.metadata.checkpoints.CheckpointReports;
import io.sealgate.metadata.events.EventList;
import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keyring.Generations;
import io.sealgate.metadata.keyring.Keyring;
import io.sealgate.metadata.scrubs.ScrubList;
import io.sealgate.metadata.timeline.Timeline;
import java.sql.ResultSet;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Whether the data can still be opened, and whether anything has been found wrong with it. */
@Component
final class DataChecks {
  private final JdbcClient jdbc;
  private final Keyring keyring;
  private final EventList events;
  private final BackendDescriptions backends;
  private final ScrubList scrubs;
  private final CheckpointReports checkpoints;

  DataChecks(
      JdbcClient jdbc,
      Keyring keyring,
      EventList events,
      BackendDescriptions backends,
      ScrubList scrubs,
      CheckpointReports checkpoints) {
    this.checkpoints = checkpoints;
    this.backends = backends;
    this.scrubs = scrubs;
    this.jdbc = jdbc;
    this.keyring = keyring;
    this.events = events;
  }

  List<Finding> run(Caller caller) {
    List<Finding> findings =
        new ArrayList<>(
            List.of(
                masterKey(),
                escrow(),
                rollback(),
                checkpoints(),
                recoveryKit(),
                integrity(caller)));
    findings.addAll(Finding.orOk(failingRewrites(), "rewrites", "None is failing."));
    findings.addAll(Finding.orOk(shortfalls(), "copies", "Every backend has every blob."));
    findings.addAll(
        Finding.orOk(failingScrubs(), "scrubs", "None is failing, or has found a loss."));
    return findings;
  }

  private Finding masterKey() {
    String check = "master key";
    try {
      keyring.openAfresh(Generations.read(jdbc).current());
      return Finding.ok(check, "Its provider opens it, as the next start will need.");
    } catch (KeyProviderException e) {
      return Finding.failure(
          check,
          e.sentence(),
          "Put that right before any restart: the service runs on the copy in its memory.");
    }
  }

  private Finding escrow() {
    return jdbc.sql("SELECT FROM escrow").query(ResultSet::next)
        ? Finding.ok("escrow", "It is set up.")
        : Finding.warning(
            "escrow",
            "It is not set up, so losing the master key loses all data.",
            "Back up the master key, and run 'sealgate escrow setup'.");
  }

  private Finding rollback() {
    return Timeline.read(jdbc)
        .problem()
        .map(sentence ->
            Finding.failure(
                "rollback",
                sentence,
                "Put the later database back, run 'sealgate recover', or else 'sealgate rollback accept'."))
        .orElse(Finding.ok("rollback", "Nothing shows a later state than the database's."));
  }

  private Finding checkpoints() {
    String check = "checkpoints";
    CheckpointReports.CheckpointStatus status = checkpoints.status();
    if (status.trouble().isPresent()) {
      return Finding.warning(
          check, status.trouble().get(), "A gateway stores it once the backends can be written.");
    }
    if (status.everySeconds() == 0) {
      return Finding.warning(
          check, "None is taken unasked.", "Run 'sealgate checkpoint schedule --every 1h'.");
    }
    return Finding.ok(
        check,
        status.latest() == null
            ? "None is kept yet; the next comes on schedule."
            : "The latest is of "
                + status.latest().takenAt().truncatedTo(ChronoUnit.SECONDS)
                + ".");
  }

  private Finding recoveryKit() {
    return checkpoints.status().kitSavedAt() != null
        ? Finding.ok("recovery kit", "It has been saved.")
        : Finding.warning(
            "recovery kit",
            "It has not been saved, and escrow shares recover no checkpoint without it.",
            "Run 'sealgate recovery-kit --out FILE', and keep the file elsewhere.");
  }

  private Finding integrity(Caller caller) {
    long open = events.countOpen(caller);
    return open == 0
        ? Finding.ok("integrity", "No event is open.")
        : Finding.failure(
            "integrity",
            open == 1 ? "One event is open." : open + " events are open.",
            "See 'sealgate events --open'. Restore or delete what they name, and acknowledge them.");
  }

  private List<Finding> shortfalls() {
    return backends.list(List.of()).stream()
        .flatMap(backend -> backend.shortfall().stream())
        .map(sentence ->
            Finding.warning(
                "copies",
                sentence,
                "It catches up by itself while it can be used. 'sealgate backend list' shows how far it is."))
        .toList();
  }

  private List<Finding> failingScrubs() {
    return scrubs.all().stream()
        .filter(scrub -> scrub.problem() != null || scrub.damagedCount() > 0)
        .limit(20)
        .map(scrub ->
            scrub.problem() != null
                ? Finding.warning(
                    "scrubs",
                    "That of %s is held up: %s".formatted(scrub.volume(), scrub.problem()),
                    "It goes on by itself once the cause is gone.")
                : Finding.warning(
                    "scrubs",
                    "That of " + scrub.volume() + " found data with no good copy.",
                    "See 'sealgate scrub show'. Salvage and replace what it names, and scrub again."))
        .toList();
  }

  private List<Finding> failingRewrites() {
    return jdbc.sql(
            """
            SELECT name, problem FROM rewrites JOIN volumes ON id = volume_id
            WHERE finished_at IS NULL AND problem IS NOT NULL ORDER BY name LIMIT 20
            """)
        .query((row, index) ->
            Finding.warning(
                "rewrites",
                "That of %s is held up: %s".formatted(row.getString(1), row.getString(2)),
                "It goes on by itself once the cause is gone."))
        .list();
  }
}
