package io.sealgate.metadata.settings;

import com.google.protobuf.Descriptors.FieldDescriptor;
import io.sealgate.buckets.SettingException;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.ChangeBucketRequest;
import io.sealgate.contract.ChangeBucketResponse;
import io.sealgate.contract.SettingProblem;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.volumes.BucketChanges;
import io.sealgate.metadata.volumes.StoredSettings;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/volumes/{name}/bucket")
@Tag(name = "buckets")
final class BucketController {
  private static final String DRY_RUN = "Changes nothing, and shows the settings as they would be.";

  private final Volumes volumes;
  private final StoredSettings stored;
  private final BucketChanges changes;

  BucketController(Volumes volumes, StoredSettings stored, BucketChanges changes) {
    this.volumes = volumes;
    this.stored = stored;
    this.changes = changes;
  }

  @GetMapping
  @Allow(Who.VOLUME_VIEWERS)
  @Operation(summary = "Show a bucket's settings")
  BucketDetails showBucket(@PathVariable String name) {
    return describe(requireBucket(name));
  }

  @PatchMapping
  @Allow(Who.VOLUME_OWNER)
  @Operation(summary = "Replace one of a bucket's settings")
  BucketDetails changeBucket(
      @PathVariable String name,
      @RequestBody BucketChange change,
      @Parameter(description = DRY_RUN) @RequestParam(defaultValue = "false") boolean dryRun,
      Caller caller) {
    return change(requireBucket(name), change.field(), change.toMessage(), dryRun, caller);
  }

  @DeleteMapping("/{setting}")
  @Allow(Who.VOLUME_OWNER)
  @Operation(
      summary = "Remove one of a bucket's settings",
      description = "Without its acl, a bucket has the private one.")
  BucketDetails removeBucketSetting(
      @PathVariable String name,
      @PathVariable String setting,
      @Parameter(description = DRY_RUN) @RequestParam(defaultValue = "false") boolean dryRun,
      Caller caller) {
    return change(
        requireBucket(name),
        fieldNamed(setting),
        BucketSettings.getDefaultInstance(),
        dryRun,
        caller);
  }

  private BucketDetails change(
      Volume volume, FieldDescriptor field, BucketSettings value, boolean dryRun, Caller caller) {
    if (dryRun) {
      try {
        return BucketDetails.of(
            volume.getName(), changes.preview(volume, field.getNumber(), value));
      } catch (SettingException e) {
        throw declined(field, e.problem());
      }
    }
    ChangeBucketResponse response =
        changes.apply(
            ChangeBucketRequest.newBuilder()
                .setVolumeId(volume.getId())
                .setSetting(field.getNumber())
                .setValue(value)
                .setUser(caller.name())
                .build());
    if (response.hasRefusal()) {
      throw Volumes.missing(volume.getName());
    }
    if (response.hasProblem()) {
      throw declined(field, response.getProblem());
    }
    return describe(volume);
  }

  private BucketDetails describe(Volume volume) {
    return BucketDetails.of(volume.getName(), stored.read(volume.getId()).getSettings());
  }

  private Volume requireBucket(String name) {
    Volumes.Found found = volumes.require(name);
    RequestException.check(
        !found.block(), "The volume " + name + " is a block volume, and not a bucket.");
    return found.volume();
  }

  private static FieldDescriptor fieldNamed(String setting) {
    List<FieldDescriptor> fields = BucketSettings.getDescriptor().getFields();
    return fields.stream()
        .filter(field -> field.getJsonName().equals(setting))
        .findAny()
        .orElseThrow(() ->
            new RequestException(
                Reason.NOT_FOUND,
                fields.stream()
                    .map(FieldDescriptor::getJsonName)
                    .collect(Collectors.joining(", ", "A bucket has only these settings: ", "."))));
  }

  private static RequestException declined(FieldDescriptor field, SettingProblem problem) {
    Reason reason =
        switch (problem.getKind()) {
          case INVALID_BUCKET_STATE, PUBLIC_ACCESS_BLOCKED, ACLS_DISABLED, ACL_NEEDS_OWNERSHIP ->
              Reason.CONFLICT;
          default -> Reason.INVALID;
        };
    return new RequestException(reason, field.getJsonName(), problem.getSentence());
  }
}
