package io.sealgate.metadata.browsing;

import io.sealgate.contract.SalvagedPiece;
import io.sealgate.metadata.access.Allow;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.access.Who;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.volumes.Volumes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "scrubs")
final class SalvageController {
  record Salvaged(
      long sizeBytes,
      @Schema(description = "Where the next piece starts. What is in neither list is zeros.")
          long nextOffsetBytes,
      @Schema(description = "Changes when the file does.") String version,
      List<VerifiedRange> verified,
      List<MissingRange> missing) {}

  record VerifiedRange(long offsetBytes, String base64) {}

  record MissingRange(long offsetBytes, long lengthBytes, String cause) {}

  private final Volumes volumes;
  private final Transfers transfers;

  SalvageController(Volumes volumes, Transfers transfers) {
    this.volumes = volumes;
    this.transfers = transfers;
  }

  @GetMapping("/api/v1/volumes/{name}/salvage")
  @Allow(Who.VOLUME_LISTERS)
  @Operation(summary = "Read the next mebibyte or so that still verifies of a damaged file")
  Salvaged salvage(
      @PathVariable String name,
      @Parameter(
              description =
                  "An object's key, a snapshot's name, or nothing for a block volume itself.")
          @RequestParam(defaultValue = "")
          String file,
      @Parameter(description = "For an object. By default, its current version.")
          @RequestParam(required = false)
          @Nullable String versionId,
      @RequestParam(defaultValue = "0") long offset,
      Caller caller) {
    Volumes.Found volume = volumes.require(name);
    RequestException.check(volume.block() || !file.isEmpty(), "Name the object to salvage.");
    RequestException.check(offset >= 0, "The offset must not be negative.");
    RequestException.check(
        versionId == null || !volume.block(), "A block volume has snapshots, and no versions.");
    ObjectName.checkVersionId(versionId);
    SalvagedPiece piece = transfers.salvage(name, file, versionId, offset, caller);
    return new Salvaged(
        piece.getSizeBytes(),
        piece.getThroughBytes(),
        HexFormat.of().formatHex(piece.getRootDigest().toByteArray()),
        new TreeMap<>(piece.getDataByOffsetMap())
            .entrySet().stream()
                .map(data ->
                    new VerifiedRange(
                        data.getKey(),
                        Base64.getEncoder().encodeToString(data.getValue().toByteArray())))
                .toList(),
        piece.getMissingList().stream()
            .map(
                gap -> new MissingRange(gap.getOffsetBytes(), gap.getLengthBytes(), gap.getCause()))
            .toList());
  }
}
