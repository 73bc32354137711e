package io.sealgate.metadata.volumes;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.PlaintextPolicy;
import io.sealgate.contract.WriterAuthentication;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.volumekeys.WriterModes;
import io.sealgate.sharing.KeyObject;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The body of a request to create a volume. */
record NewVolume(
    @Nullable String name,
    @Schema(description = "object (the default) or block.") @Nullable String kind,
    @Nullable String scheme,
    @Nullable Integer blockSizeBytes,
    @Nullable String owner,
    @Schema(description = PlaintextChoice.PLAINTEXT_HELP) @Nullable String plaintext,
    @Schema(description = PlaintextChoice.PRESET_HELP) @Nullable String preset,
    @Schema(description = PlaintextChoice.THRESHOLD_HELP) @Nullable Long reuseThreshold,
    @Schema(description = WriterModes.HELP) @Nullable String writerAuthentication,
    @Schema(
            description =
                "Whether only its principals get its keys. Its owner then sends its first key object.")
        @Nullable Boolean endToEnd,
    @Schema(description = "Block volumes only. 1 GiB by default, and at most 1 PiB.")
        @Nullable Long sizeBytes,
    @Schema(description = "Block volumes only. False by default.") @Nullable Boolean writeBack,
    @Schema(description = "Block volumes only. True by default.") @Nullable Boolean chap) {

  VolumeSpec toSpec(String caller) {
    BlockSpec block = blockSpec();
    WriterAuthentication authentication =
        WriterModes.named(requireNonNullElse(writerAuthentication, "hmac"));
    boolean sealedByClients = requireNonNullElse(endToEnd, false);
    boolean forKeyHolders = sealedByClients || authentication != WriterAuthentication.HMAC;
    return new VolumeSpec(
        requireNonNullElse(name, ""),
        requireNonNullElse(owner, caller),
        requireNonNullElse(
            scheme, forKeyHolders ? KeyObject.UNFORGEABLE_SCHEME : VolumeSpec.DEFAULT_SCHEME),
        requireNonNullElse(
            blockSizeBytes,
            block == null ? VolumeSpec.DEFAULT_BLOCK_BYTES : BlockSpec.DEFAULT_BLOCK_BYTES),
        new PlaintextChoice(plaintext, preset, reuseThreshold)
            .applyTo(PlaintextPolicy.getDefaultInstance()),
        authentication,
        sealedByClients,
        block,
        BucketSettings.getDefaultInstance());
  }

  private @Nullable BlockSpec blockSpec() {
    if (VolumeSpec.BLOCK_KIND.equals(kind)) {
      return new BlockSpec(
          requireNonNullElse(sizeBytes, BlockSpec.DEFAULT_SIZE_BYTES),
          requireNonNullElse(writeBack, false),
          requireNonNullElse(chap, true));
    }
    RequestException.check(
        kind == null || kind.equals(VolumeSpec.OBJECT_KIND), "The kind must be object or block.");
    RequestException.check(sizeBytes == null, "Only a block volume has a size.");
    RequestException.check(writeBack == null, "Only a block volume can be write-back.");
    RequestException.check(chap == null, "Only a block volume has CHAP.");
    return null;
  }
}
