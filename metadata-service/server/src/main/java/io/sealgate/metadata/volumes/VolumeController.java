package io.sealgate.metadata.volumes;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.CreateVolumeResponse;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.volumes.VolumeStatistics.VolumeStats;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.security.Principal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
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
  record NewVolume(
      @Nullable String name,
      @Nullable String kind,
      @Nullable String scheme,
      @Nullable Integer blockSizeBytes,
      @Nullable String owner) {

    VolumeSpec toSpec(String caller) {
      RequestException.check(!"block".equals(kind), "Block volumes are not supported yet.");
      RequestException.check(
          kind == null || kind.equals(VolumeSpec.OBJECT_KIND), "The kind must be object.");
      return new VolumeSpec(
          requireNonNullElse(name, ""),
          requireNonNullElse(owner, caller),
          requireNonNullElse(scheme, VolumeSpec.DEFAULT_SCHEME),
          requireNonNullElse(blockSizeBytes, VolumeSpec.DEFAULT_BLOCK_BYTES));
    }
  }

  record VolumeDetails(
      String name,
      String kind,
      String scheme,
      int blockSizeBytes,
      String keyVersion,
      String owner,
      Instant createdAt) {

    static VolumeDetails of(Volume volume) {
      return new VolumeDetails(
          volume.getName(),
          VolumeSpec.OBJECT_KIND,
          volume.getScheme(),
          volume.getBlockBytes(),
          VolumeKeys.versionName(volume.getKeyVersion()),
          volume.getOwner(),
          Instant.ofEpochSecond(volume.getCreatedEpochSeconds()));
    }
  }

  private final Volumes volumes;
  private final VolumeStatistics statistics;

  VolumeController(Volumes volumes, VolumeStatistics statistics) {
    this.volumes = volumes;
    this.statistics = statistics;
  }

  @GetMapping
  @Operation(summary = "List the volumes, by name")
  List<VolumeDetails> listVolumes() {
    return volumes.list().stream().map(VolumeDetails::of).toList();
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Create a volume, with a new key")
  VolumeDetails createVolume(@RequestBody NewVolume volume, Principal caller) {
    VolumeSpec spec = volume.toSpec(caller.getName());
    CreateVolumeResponse response = volumes.create(spec);
    if (response.hasRefusal()) {
      throw new RequestException(Reason.CONFLICT, "The volume " + spec.name() + " already exists.");
    }
    return VolumeDetails.of(response.getVolume());
  }

  @GetMapping("/{name}")
  @Operation(summary = "Show a volume")
  VolumeDetails showVolume(@PathVariable String name) {
    return VolumeDetails.of(require(name));
  }

  @DeleteMapping("/{name}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Delete a volume and its keys; with force, even if it has objects")
  void deleteVolume(
      @PathVariable String name, @RequestParam(defaultValue = "false") boolean force) {
    Optional<Refusal> refusal = volumes.delete(require(name).getId(), force);
    if (refusal.isPresent()) {
      throw refusal.get() == Refusal.VOLUME_NOT_EMPTY
          ? new RequestException(
              Reason.CONFLICT,
              "The volume " + name + " is not empty: delete its objects, or force the deletion.")
          : missing(name);
    }
  }

  @GetMapping("/{name}/stats")
  @Operation(summary = "Measure what a volume holds and how it is used")
  VolumeStats showVolumeStats(@PathVariable String name) {
    return statistics.measure(require(name).getId());
  }

  private Volume require(String name) {
    return volumes.find(name).orElseThrow(() -> missing(name));
  }

  private static RequestException missing(String name) {
    return new RequestException(
        Reason.NOT_FOUND,
        "There is no volume " + (VolumeNames.isValid(name) ? name : "of that name") + ".");
  }
}
