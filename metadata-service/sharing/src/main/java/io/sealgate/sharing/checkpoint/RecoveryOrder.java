package io.sealgate.sharing.checkpoint;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * What the command line asks of the program that restores a database. It goes through a pipe.
 *
 * @param piecesFile the pieces end to end, checked against the head
 * @param seenCheckpoint the highest number on the backends, as is the incarnation
 * @param backends the URLs of those that the new deployment is to use, by their numbers
 * @param escrowedKey the checkpoint's key in base64. With it, a new master key takes the old one's
 *     place
 * @param listFiles whether to write out every root and key afterwards, to be verified
 */
public record RecoveryOrder(
    CheckpointHead head,
    String piecesFile,
    int seenIncarnation,
    long seenCheckpoint,
    Map<Integer, String> backends,
    String databaseUrl,
    String databaseUser,
    String databasePassword,
    String masterKeyFile,
    @Nullable String keyProvidersFile,
    @Nullable String escrowedKey,
    boolean listFiles) {
  public static RecoveryOrder read(InputStream in) throws IOException {
    return JsonMapper.shared().readValue(in.readAllBytes(), RecoveryOrder.class);
  }

  public byte[] encode() {
    return JsonMapper.shared().writeValueAsBytes(this);
  }

  @Override
  public String toString() {
    return "an order to recover checkpoint " + head.number();
  }
}
