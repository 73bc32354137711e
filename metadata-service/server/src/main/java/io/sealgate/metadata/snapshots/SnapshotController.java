package io.sealgate.metadata.snapshots;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.snapshots.Snapshots.Snapshot;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/volumes/{name}/snapshots")
@Tag(name = "snapshots")
final class SnapshotController {
  record NewSnapshot(@Nullable String name) {}

  private final Volumes volumes;
  private final Snapshots snapshots;

  SnapshotController(Volumes volumes, Snapshots snapshots) {
    this.volumes = volumes;
    this.snapshots = snapshots;
  }

  @GetMapping
  @Allow(Who.VOLUME_VIEWERS)
  @Operation(summary = "List a block volume's snapshots, the oldest first")
  List<Snapshot> listSnapshots(@PathVariable String name) {
    return snapshots.oldestFirst(volume(name));
  }

  @PostMapping
  @Allow(Who.VOLUME_OWNER)
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Take a snapshot of all that is durable on a block volume")
  Snapshot createSnapshot(
      @PathVariable String name, @RequestBody NewSnapshot snapshot, Caller caller) {
    return snapshots.create(volume(name), requireNonNullElse(snapshot.name(), ""), caller);
  }

  @GetMapping("/{snapshot}")
  @Allow(Who.VOLUME_VIEWERS)
  @Operation(summary = "Show a snapshot")
  Snapshot showSnapshot(@PathVariable String name, @PathVariable String snapshot) {
    return snapshots.require(volume(name), snapshot);
  }

  @PostMapping("/{snapshot}/restore")
  @Allow(Who.VOLUME_OWNER)
  @Operation(
      summary = "Give the volume a snapshot's contents and size",
      description = "Refused while a host is logged in. Every snapshot stays, later ones too.")
  Snapshot restoreSnapshot(
      @PathVariable String name, @PathVariable String snapshot, Caller caller) {
    return snapshots.restore(volume(name), snapshot, caller);
  }

  @DeleteMapping("/{snapshot}")
  @Allow(Who.VOLUME_OWNER)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Delete a snapshot")
  void deleteSnapshot(@PathVariable String name, @PathVariable String snapshot, Caller caller) {
    snapshots.delete(volume(name), snapshot, caller);
  }

  private Volume volume(String name) {
    return volumes.requireBlock(name, "snapshots");
  }
}
