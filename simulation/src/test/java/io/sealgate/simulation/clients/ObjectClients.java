package io.sealgate.simulation.clients;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.DeleteObject;
import io.sealgate.contract.ListPartsRequest;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Part;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.store.Draft;
import io.sealgate.gateway.store.NewObject;
import io.sealgate.gateway.store.ObjectStore;
import io.sealgate.gateway.store.RefusedException;
import io.sealgate.simulation.deployment.GatewayRun;
import io.sealgate.simulation.deployment.World;
import io.sealgate.simulation.machine.Dice;
import io.sealgate.simulation.model.BucketModel;
import io.sealgate.simulation.model.Effect;
import io.sealgate.simulation.model.Moment;
import io.sealgate.simulation.model.Register;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Uses the bucket as the S3 front end does, and checks each answer against the model. */
public final class ObjectClients {
  private static final Attributes NO_ATTRIBUTES = Attributes.getDefaultInstance();
  private static final ObjectSettings NO_SETTINGS = ObjectSettings.getDefaultInstance();
  private static final Precondition ALWAYS = Precondition.getDefaultInstance();

  /** The last is too large to share a blob. */
  private static final List<Integer> LARGEST_BYTES =
      List.of(0, 300, 5000, 5000, 5000, 20_000, 20_000, 70_000, 200_000);

  private static final int POLLS = 12;

  private record Found(Volume volume, ObjectEntry entry, BucketModel.Body body) {}

  private final World world;
  private final Dice dice;
  private final BucketModel model;
  private final Requests requests;
  private int bodies;

  public ObjectClients(World world, BucketModel model) {
    this.world = world;
    this.dice = world.dice().split();
    this.model = model;
    this.requests = new Requests(world, "o");
  }

  /** Several at once, so that some share a blob. */
  public void put(GatewayRun gateway) {
    for (int left = dice.among(List.of(1, 2, 5)); left > 0; left--) {
      String key = anyKey();
      BucketModel.Body body = newBody(newBytes());
      requests.start(
          gateway,
          "put " + key + ", " + body.bytes().size() + " bytes",
          () -> {
            try (Draft draft =
                objects(gateway).draftObject(volume(gateway), key, body.bytes().size())) {
              draft.write(body.bytes().toByteArray(), 0, body.bytes().size());
              change(key, body, () -> draft.commitObject(plain(key, body)));
            }
            world.chronicle().count(Effect.OBJECT_PUT);
          });
    }
  }

  /** Some are aborted, and some left open. */
  public void upload(GatewayRun gateway) {
    String key = anyKey();
    List<ByteString> parts = Stream.generate(this::newBytes).limit(dice.between(1, 3)).toList();
    int ending = dice.below(6);
    requests.start(
        gateway,
        "upload " + key + " in " + parts.size() + " parts",
        () -> {
          Volume volume = volume(gateway);
          String id =
              objects(gateway).createUpload(volume, key, "admin", NO_ATTRIBUTES, NO_SETTINGS);
          for (int i = 0; i < parts.size(); i++) {
            try (Draft draft = objects(gateway).draft(volume)) {
              draft.write(parts.get(i).toByteArray(), 0, parts.get(i).size());
              draft.commitPart(key, id, Part.newBuilder().setNumber(i + 1).setEtag("part").build());
            }
          }
          if (ending == 0) {
            objects(gateway).abortUpload(volume, key, id);
          } else if (ending > 1) {
            complete(gateway, volume, key, id, newBody(ByteString.copyFrom(parts)));
          }
        });
  }

  private void complete(
      GatewayRun gateway, Volume volume, String key, String id, BucketModel.Body body)
      throws IOException {
    ListPartsResponse listed =
        gateway
            .storage()
            .catalog()
            .listParts(
                ListPartsRequest.newBuilder()
                    .setVolumeId(volume.getId())
                    .setKey(key)
                    .setUploadId(id)
                    .setLimit(10)
                    .build());
    if (!listed.hasUpload()) {
      throw new RefusedException(Refusal.NO_SUCH_UPLOAD);
    }
    change(
        key,
        body,
        () -> objects(gateway).completeUpload(volume, id, listed.getPartsList(), plain(key, body)));
    world.chronicle().count(Effect.UPLOAD_COMPLETED);
  }

  public void copy(GatewayRun gateway) {
    String from = anyKey();
    String to = anyKey();
    requests.start(
        gateway,
        "copy " + from + " to " + to,
        () -> {
          Found source = lookUp(gateway, from);
          if (!source.body().equals(BucketModel.Body.ABSENT)) {
            change(
                to,
                source.body(),
                () ->
                    objects(gateway)
                        .copy(source.volume(), source.entry(), plain(to, source.body())));
            world.chronicle().count(Effect.OBJECT_COPIED);
          }
        });
  }

  public void delete(GatewayRun gateway) {
    String key = anyKey();
    requests.start(
        gateway,
        "delete " + key,
        () -> {
          Volume volume = volume(gateway);
          change(
              key,
              BucketModel.Body.ABSENT,
              () -> {
                CommitOutcome outcome =
                    objects(gateway)
                        .delete(
                            volume,
                            List.of(
                                new ObjectStore.Deletion(
                                    key, ALWAYS, DeleteObject.getDefaultInstance())))
                        .getFirst();
                if (outcome.hasRefusal()) {
                  throw new RefusedException(outcome.getRefusal());
                }
              });
          world.chronicle().count(Effect.OBJECT_DELETED);
        });
  }

  public void read(GatewayRun gateway) {
    String key = anyKey();
    boolean held = dice.percent(35);
    requests.start(
        gateway,
        (held ? "slowly read " : "read ") + key,
        () -> {
          Found found = lookUp(gateway, key);
          int size = found.body().bytes().size();
          int from = dice.percent(50) ? 0 : dice.between(0, size);
          int to = dice.percent(50) ? size : dice.between(from, size);
          read(gateway, found, from, to, held);
        });
  }

  /**
   * Often enough that the gateway takes a read lease, and for long enough to meet others' writes.
   */
  public void poll(GatewayRun gateway) {
    Duration pause = dice.micros(0, 40_000);
    for (String key : BucketModel.KEYS) {
      requests.start(
          gateway,
          "poll " + key,
          () -> {
            for (int round = 0; round < POLLS; round++) {
              lookUp(gateway, key);
              world.scheduler().sleep(round < POLLS / 2 ? Duration.ZERO : pause);
            }
          });
    }
  }

  public void readEach(GatewayRun gateway) {
    for (String key : BucketModel.KEYS) {
      requests.start(gateway, "read " + key, () -> readWhole(gateway, key));
    }
  }

  /** On the calling thread, which is one of the gateway's. */
  public void readWhole(GatewayRun gateway, String key) throws IOException {
    Found found = lookUp(gateway, key);
    read(gateway, found, 0, found.body().bytes().size(), /* held= */ false);
  }

  private void read(GatewayRun gateway, Found found, int from, int to, boolean held)
      throws IOException {
    if (found.body().equals(BucketModel.Body.ABSENT)) {
      return;
    }
    Download download =
        new Download(
            found.entry().getKey(),
            found.body().bytes().substring(from, to),
            held ? this::dawdle : () -> {});
    objects(gateway).read(found.volume(), found.entry(), from, to - from, download);
    download.requireWhole();
    world.chronicle().count(Effect.OBJECT_READ);
    if (held && !model.durable().get(found.entry().getKey()).contains(found.body())) {
      world.chronicle().count(Effect.READ_OUTLASTED_OBJECT);
    }
  }

  private void dawdle() {
    world.hazards().awaitStall();
    world.chronicle().count(Effect.READ_HELD_OPEN);
  }

  private Found lookUp(GatewayRun gateway, String key) throws UnavailableException {
    long begun = Moment.now();
    long askedNanos = world.scheduler().nanos();
    LookupResult result =
        gateway
            .storage()
            .catalog()
            .lookupToRead(LookupRequest.newBuilder().setVolume(World.BUCKET).setKey(key).build());
    // Each call to the service takes time.
    if (world.scheduler().nanos() == askedNanos) {
      world.chronicle().count(Effect.ROOT_REMEMBERED);
    }
    ObjectEntry entry = result.getObject();
    BucketModel.Body body =
        model
            .at(key)
            .observe(
                begun,
                each ->
                    each.etag().equals(entry.getEtag())
                        && each.bytes().size() == entry.getSizeBytes());
    return new Found(result.getVolume(), entry, body);
  }

  private void change(String key, BucketModel.Body body, Requests.Request commit)
      throws IOException {
    Register<BucketModel.Body>.Write write = model.at(key).begin(body);
    try {
      commit.run();
    } catch (RefusedException e) {
      write.withdraw();
      throw e;
    }
    write.acknowledge();
  }

  private static NewObject plain(String key, BucketModel.Body body) {
    return new NewObject(key, body.etag(), NO_ATTRIBUTES, NO_SETTINGS, ALWAYS);
  }

  private static Volume volume(GatewayRun gateway) throws UnavailableException {
    return gateway.storage().catalog().lookup(World.BUCKET, "").getVolume();
  }

  private static ObjectStore objects(GatewayRun gateway) {
    return gateway.storage().objects();
  }

  private String anyKey() {
    return dice.among(BucketModel.KEYS);
  }

  private ByteString newBytes() {
    int largest = dice.among(LARGEST_BYTES);
    return ByteString.copyFrom(dice.content(dice.between(largest * 2 / 3, largest)));
  }

  private BucketModel.Body newBody(ByteString bytes) {
    return new BucketModel.Body("etag" + ++bodies, bytes);
  }
}
