package io.sealgate.metadata.volumes;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.sealgate.contract.Refusal;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.gateways.GatewaySync;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.security.Principal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/volumes")
@Tag(name = "volumes")
final class VolumeController {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record ChangedVolume(
      @JsonUnwrapped VolumeDetails volume,
      @Schema(
              description =
                  "Only for a plaintext policy: whether every gateway has taken it up, and wiped what it kept.")
          @Nullable Boolean gatewaysConfirmed) {}

  private final Volumes volumes;
  private final VolumeChanges changes;
  private final VolumeDescriptions descriptions;
  private final GatewaySync gateways;

  VolumeController(
      Volumes volumes,
      VolumeChanges changes,
      VolumeDescriptions descriptions,
      GatewaySync gateways) {
    this.volumes = volumes;
    this.changes = changes;
    this.descriptions = descriptions;
    this.gateways = gateways;
  }

  @GetMapping
  @Operation(summary = "List the volumes, by name")
  List<VolumeDetails> listVolumes() {
    return descriptions.all();
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Create a volume, with a new key")
  VolumeDetails createVolume(@RequestBody NewVolume volume, Principal caller) {
    VolumeSpec spec = volume.toSpec(caller.getName());
    if (volumes.create(spec).hasRefusal()) {
      throw new RequestException(Reason.CONFLICT, "The volume " + spec.name() + " already exists.");
    }
    return descriptions.named(spec.name());
  }

  @GetMapping("/{name}")
  @Operation(summary = "Show a volume")
  VolumeDetails showVolume(@PathVariable String name) {
    return descriptions.named(name);
  }

  @PatchMapping("/{name}")
  @Operation(summary = "Change a volume's settings, while clients go on using it")
  ChangedVolume changeVolume(@PathVariable String name, @RequestBody VolumeChange change) {
    changes.apply(name, change);
    Boolean confirmed =
        change.plaintextChoice().isEmpty()
            ? null
            : gateways.await(volumes.require(name).volume().getId());
    return new ChangedVolume(descriptions.named(name), confirmed);
  }

  @DeleteMapping("/{name}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(
      summary = "Delete a volume and its keys; with force, even if it has objects",
      description = "Refused for a block volume while a host is logged in or it has snapshots.")
  void deleteVolume(
      @PathVariable String name, @RequestParam(defaultValue = "false") boolean force) {
    Volumes.Found found = volumes.require(name);
    if (found.block()) {
      volumes.deleteBlock(found.volume());
      return;
    }
    Optional<Refusal> refusal = volumes.deleteBucket(found.volume().getId(), force);
    if (refusal.isPresent()) {
      throw refusal.get() == Refusal.VOLUME_NOT_EMPTY
          ? new RequestException(
              Reason.CONFLICT,
              "The volume " + name + " is not empty: delete its objects, or force the deletion.")
          : Volumes.missing(name);
    }
  }
}
