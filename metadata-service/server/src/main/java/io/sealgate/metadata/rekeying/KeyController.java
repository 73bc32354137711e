package io.sealgate.metadata.rekeying;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.users.PeopleChanges;
import io.sealgate.metadata.volumekeys.VolumeKeys;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/volumes/{name}")
@Tag(name = "keys")
final class KeyController {
  private static final String MODE_HELP =
      "lazy (the default): for new data. now: old data is sealed again too.";

  record KeyRotation(@Schema(description = MODE_HELP) @Nullable String mode) {}

  record RotatedKey(String volume, Rekeying mode, String keyVersion) {}

  record NewKeySchedule(
      @Nullable Long everySeconds, @Schema(description = MODE_HELP) @Nullable String mode) {}

  private final Volumes volumes;
  private final KeyRotations rotations;
  private final KeyVersions versions;
  private final KeySchedules schedules;
  private final PeopleChanges changes;

  KeyController(
      Volumes volumes,
      KeyRotations rotations,
      KeyVersions versions,
      KeySchedules schedules,
      PeopleChanges changes) {
    this.volumes = volumes;
    this.rotations = rotations;
    this.versions = versions;
    this.schedules = schedules;
    this.changes = changes;
  }

  @GetMapping("/keys")
  @Allow(Who.VOLUME_VIEWERS)
  @Operation(
      summary = "List the versions of a volume's key, the oldest first, with what each protects")
  List<KeyVersions.KeyVersion> listKeys(@PathVariable String name) {
    return versions.list(volumes.require(name).volume());
  }

  @PostMapping("/keys/rotate")
  @Allow(Who.VOLUME_OWNER)
  @Operation(
      summary = "Give a volume a new key",
      description = "Answers once nothing new can be committed under the old one.")
  RotatedKey rotateKey(
      @PathVariable String name,
      @RequestBody(required = false) @Nullable KeyRotation rotation,
      Caller caller) {
    Rekeying mode = Rekeying.ofRotation(rotation == null ? null : rotation.mode());
    Volumes.Found found = volumes.require(name);
    changes.apply(
        () -> rotations.rotate(found, mode, Act.by(caller.name(), "key.rotate").onVolume(name)));
    rotations.awaitGateways(found);
    return new RotatedKey(
        name, mode, VolumeKeys.versionName(volumes.require(name).volume().getKeyVersion()));
  }

  @DeleteMapping("/keys/{version}")
  @Allow(Who.VOLUME_OWNER)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Destroy a key version", description = "Refused while it is in use.")
  void destroyKey(@PathVariable String name, @PathVariable String version, Caller caller) {
    versions.destroy(volumes.require(name), version, caller);
  }

  @GetMapping("/key-schedule")
  @Allow(Who.VOLUME_VIEWERS)
  @Operation(summary = "Show when a volume's key is rotated")
  KeySchedules.KeySchedule showKeySchedule(@PathVariable String name) {
    return schedules
        .of(volumes.require(name).volume())
        .orElseThrow(() ->
            new RequestException(
                RequestException.Reason.NOT_FOUND,
                "The key of the volume " + name + " is not rotated on a schedule."));
  }

  @PutMapping("/key-schedule")
  @Allow(Who.VOLUME_OWNER)
  @Operation(summary = "Rotate a volume's key at intervals, counted from now")
  KeySchedules.KeySchedule setKeySchedule(
      @PathVariable String name, @RequestBody NewKeySchedule schedule, Caller caller) {
    schedules.set(
        name,
        requireNonNullElse(schedule.everySeconds(), 0L),
        Rekeying.ofRotation(schedule.mode()),
        caller);
    return showKeySchedule(name);
  }

  @DeleteMapping("/key-schedule")
  @Allow(Who.VOLUME_OWNER)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Stop rotating a volume's key")
  void removeKeySchedule(@PathVariable String name, Caller caller) {
    schedules.remove(volumes.require(name).volume(), caller);
  }
}
