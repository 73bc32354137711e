package io.sealgate.metadata.testing;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Commit;
import io.sealgate.contract.Content;
import io.sealgate.contract.ResealObject;

/** Changes an object volume's sealing, and builds the contents and commits that go with that. */
public record TestResealing(TestVolume volume, TestWriter writer) {
  public static final ByteString LINEAGE = ByteString.copyFromUtf8("l".repeat(32));

  public void changeTo(String scheme) {
    volume.service().admin().patch(volume.path(), "{'scheme':'" + scheme + "'}").assertDone();
  }

  /** Content under the volume's present sealing. */
  public Content content() {
    return writer.content().toBuilder()
        .setSealing(volume.lookup("").getVolume().getSealing())
        .build();
  }

  /** Stores and returns such content. */
  public Content put(String key) {
    Content content = content();
    writer.apply(volume.put(key, content));
    return content;
  }

  public Commit reseal(String key, ByteString oldRoot, Content content) {
    return volume.at(key).setResealObject(swap(oldRoot).setContent(content)).build();
  }

  public Commit share(String key, ByteString oldRoot, String twinKey, Content twin) {
    return volume
        .at(key)
        .setResealObject(
            swap(oldRoot)
                .setTwin(ResealObject.Twin.newBuilder().setKey(twinKey).setRoot(twin.getRoot())))
        .build();
  }

  private static ResealObject.Builder swap(ByteString oldRoot) {
    return ResealObject.newBuilder().setOldRoot(oldRoot).setLineage(LINEAGE);
  }
}
