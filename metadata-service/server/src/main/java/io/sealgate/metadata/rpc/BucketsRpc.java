package io.sealgate.metadata.rpc;

import io.grpc.stub.StreamObserver;
import io.sealgate.contract.BucketsGrpc;
import io.sealgate.contract.ChangeBucketRequest;
import io.sealgate.contract.ChangeBucketResponse;
import io.sealgate.contract.FindUsersRequest;
import io.sealgate.contract.FindUsersResponse;
import io.sealgate.contract.GetBucketSettingsRequest;
import io.sealgate.contract.StampedSettings;
import io.sealgate.metadata.users.Users;
import io.sealgate.metadata.volumes.BucketChanges;
import io.sealgate.metadata.volumes.StoredSettings;
import org.springframework.stereotype.Component;

/** Routes the calls on buckets' settings. */
@Component
final class BucketsRpc extends BucketsGrpc.BucketsImplBase {
  private final Replies replies;
  private final StoredSettings settings;
  private final BucketChanges changes;
  private final Users users;

  BucketsRpc(Replies replies, StoredSettings settings, BucketChanges changes, Users users) {
    this.replies = replies;
    this.settings = settings;
    this.changes = changes;
    this.users = users;
  }

  @Override
  public void getSettings(GetBucketSettingsRequest request, StreamObserver<StampedSettings> reply) {
    replies.send(reply, () -> settings.read(request.getVolumeId()));
  }

  @Override
  public void change(ChangeBucketRequest request, StreamObserver<ChangeBucketResponse> reply) {
    replies.send(reply, () -> changes.apply(request));
  }

  @Override
  public void findUsers(FindUsersRequest request, StreamObserver<FindUsersResponse> reply) {
    replies.send(
        reply,
        () ->
            FindUsersResponse.newBuilder().addAllUsers(users.refs(request.getNamesList())).build());
  }
}
