package io.sealgate.metadata.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.sealgate.contract.AttachRequest;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.FindTargetsRequest;
import io.sealgate.contract.HeldBlob;
import io.sealgate.contract.Lease;
import io.sealgate.contract.LeaseState;
import io.sealgate.contract.ListHeldBlobsRequest;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.contract.MoveRootResponse.Outcome;
import io.sealgate.contract.SetLeaseUseRequest;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** A block volume, and the calls that a gateway makes under the lease that it took last. */
public final class TestDisk {
  public static final long GATEWAY = 1;

  private final RunningService service;
  private final String name;
  private final long id;
  private Lease lease = Lease.getDefaultInstance();
  private long sequence;
  private long calls;

  TestDisk(RunningService service, String name, List<String> fields) {
    this.service = service;
    this.name = name;
    String more = fields.stream().map(field -> "," + field).collect(Collectors.joining());
    AdminClient.Reply created =
        service
            .admin()
            .post("/api/v1/volumes", "{'name':'" + name + "','kind':'block'" + more + "}");
    assertThat(created.status()).as(created.body()).isEqualTo(201);
    this.id =
        service
            .blocks()
            .findTargets(FindTargetsRequest.newBuilder().setIqn(iqn()).build())
            .getTargets(0)
            .getVolumeId();
  }

  public static HeldBlob held(ByteString blob, long lengthBytes) {
    return HeldBlob.newBuilder().setId(blob).setLengthBytes(lengthBytes).build();
  }

  public long id() {
    return id;
  }

  public String name() {
    return name;
  }

  public String iqn() {
    return "iqn.2026-01.io.sealgate:" + name;
  }

  public String path() {
    return "/api/v1/volumes/" + name;
  }

  public Lease lease() {
    return lease;
  }

  public JsonNode show() {
    return service.admin().get(path()).json();
  }

  public JsonNode stats() {
    return service.admin().get(path() + "/stats").json();
  }

  public AttachResponse attach() {
    return attach(GATEWAY);
  }

  public AttachResponse attach(long gateway) {
    AttachResponse response =
        service
            .blocks()
            .attach(AttachRequest.newBuilder().setVolumeId(id).setGateway(gateway).build());
    if (response.hasLease()) {
      lease = response.getLease();
      sequence = response.getSequence();
    }
    return response;
  }

  public LeaseState setUse(boolean inUse) {
    return setUse(inUse, ++calls);
  }

  public LeaseState setUse(boolean inUse, long number) {
    return service
        .blocks()
        .setLeaseUse(
            SetLeaseUseRequest.newBuilder()
                .setLease(lease)
                .setInUse(inUse)
                .setNumber(number)
                .build());
  }

  /** Makes the lease two hours older, so that it has run out. */
  public void expireLease() {
    JdbcClient.create(service.pool())
        .sql(
            """
            UPDATE block_volumes SET lease_renewed_at = lease_renewed_at - interval '2 hours'
            WHERE volume_id = ?
            """)
        .param(id)
        .update();
  }

  /** The next change, with a root of its own. */
  public MoveRootRequest.Builder next() {
    return MoveRootRequest.newBuilder()
        .setLease(lease)
        .setSequence(sequence + 1)
        .setRoot(ByteString.copyFromUtf8(UUID.randomUUID().toString()));
  }

  public Outcome send(MoveRootRequest.Builder move) {
    return service.blocks().moveRoot(move.build()).getOutcome();
  }

  /** Sends what must not be refused. */
  public void apply(MoveRootRequest.Builder move) {
    assertThat(send(move)).isEqualTo(Outcome.APPLIED);
    sequence = move.getSequence();
  }

  public ListHeldBlobsRequest.Builder listing() {
    return ListHeldBlobsRequest.newBuilder()
        .setLease(lease)
        .setAddedBySequence(Long.MAX_VALUE)
        .setLimit(65_536);
  }

  public List<HeldBlob> blobs() {
    return service.blocks().listHeldBlobs(listing().build()).getBlobsList();
  }

  public AdminClient.Reply snapshot(String snapshot) {
    return service.admin().post(path() + "/snapshots", "{'name':'" + snapshot + "'}");
  }

  public AdminClient.Reply restore(String snapshot) {
    return service.admin().post(path() + "/snapshots/" + snapshot + "/restore", "");
  }

  public AdminClient.Reply deleteSnapshot(String snapshot) {
    return service.admin().delete(path() + "/snapshots/" + snapshot);
  }

  public AdminClient.Reply delete() {
    return service.admin().delete(path());
  }
}
