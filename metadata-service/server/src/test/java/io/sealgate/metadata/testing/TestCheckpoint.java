package io.sealgate.metadata.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.sealgate.contract.CheckpointBlob;
import io.sealgate.contract.FinishCheckpointRequest;
import io.sealgate.contract.TakeCheckpointRequest;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import io.sealgate.sharing.checkpoint.RecoveryKit;
import java.util.List;

/** A checkpoint's blobs as a gateway is given them, the head last. */
public record TestCheckpoint(RunningService service, List<CheckpointBlob> blobs) {
  /** Asks for one, and takes all of it without finishing it. */
  public static TestCheckpoint take(RunningService service) {
    service.admin().post("/api/v1/checkpoints", "").assertDone();
    return new TestCheckpoint(service, takeIfDue(service));
  }

  public static List<CheckpointBlob> takeIfDue(RunningService service) {
    return Lists.newArrayList(
        service.checkpointing().take(TakeCheckpointRequest.getDefaultInstance()));
  }

  public static TestCheckpoint store(RunningService service) {
    return take(service).finish("", false);
  }

  public TestCheckpoint finish(String problem, boolean headInDoubt) {
    service
        .checkpointing()
        .finish(
            FinishCheckpointRequest.newBuilder()
                .setCheckpoint(number())
                .setProblem(problem)
                .setHeadInDoubt(headInDoubt)
                .build());
    return this;
  }

  public long number() {
    return blobs.getLast().getCheckpoint();
  }

  public ByteString signedHead() {
    return blobs.getLast().getContent();
  }

  public RecoveryKit kit() {
    return RecoveryKit.read(
        service
            .admin()
            .post("/api/v1/recovery-kit", "")
            .done()
            .get("text")
            .asString()
            .getBytes(UTF_8));
  }

  public CheckpointHead head() {
    return CheckpointHead.open(signedHead().toByteArray(), kit()).orElseThrow();
  }

  public List<ByteString> ids() {
    return blobs.stream().map(CheckpointBlob::getId).toList();
  }

  public ByteString pieces() {
    return ByteString.copyFrom(
        blobs.stream().filter(blob -> !blob.getHead()).map(CheckpointBlob::getContent).toList());
  }
}
