package io.sealgate.metadata.commits;

import static io.sealgate.metadata.testing.TestVolume.etag;
import static io.sealgate.metadata.testing.TestWriter.APPLIED;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CompleteUpload;
import io.sealgate.contract.Content;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.PutPart;
import io.sealgate.contract.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The contract's rules for one volume, in plain maps. */
final class CatalogModel {
  final Map<String, Content> objects = new HashMap<>();

  /** By key and id. */
  private final Map<List<String>, Map<Integer, Content>> uploads = new HashMap<>();

  Map<Integer, Content> parts(String key, String id) {
    return uploads.getOrDefault(List.of(key, id), Map.of());
  }

  Map<ByteString, Long> referenceCounts() {
    return Stream.concat(
            objects.values().stream(),
            uploads.values().stream().flatMap(parts -> parts.values().stream()))
        .flatMap(content -> content.getBlobsList().stream().distinct())
        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
  }

  long usedBytes() {
    return Stream.concat(
            objects.values().stream(),
            uploads.values().stream().flatMap(parts -> parts.values().stream()))
        .mapToLong(Content::getSizeBytes)
        .sum();
  }

  Refusal apply(Commit commit) {
    String key = commit.getKey();
    return switch (commit.getChangeCase()) {
      case PUT_OBJECT -> replace(commit, commit.getPutObject().getContent());
      case DELETE_OBJECT -> replace(commit, null);
      case COPY_OBJECT -> {
        Content source = objects.get(commit.getCopyObject().getSourceKey());
        yield source != null && source.getRoot().equals(commit.getCopyObject().getSourceRoot())
            ? replace(commit, source)
            : Refusal.SOURCE_CHANGED;
      }
      case CREATE_UPLOAD ->
          uploads.putIfAbsent(List.of(key, commit.getCreateUpload().getUploadId()), new HashMap<>())
                  == null
              ? APPLIED
              : Refusal.INVALID_COMMIT;
      case PUT_PART -> putPart(key, commit.getPutPart());
      case COMPLETE_UPLOAD -> complete(commit);
      case ABORT_UPLOAD ->
          uploads.remove(List.of(key, commit.getAbortUpload().getUploadId())) == null
              ? Refusal.NO_SUCH_UPLOAD
              : APPLIED;
      case RESEAL_OBJECT, AMEND_OBJECT ->
          throw new IllegalArgumentException("VersionModelTest covers these");
      case CHANGE_NOT_SET -> Refusal.INVALID_COMMIT;
    };
  }

  private Refusal putPart(String key, PutPart part) {
    Map<Integer, Content> parts = uploads.get(List.of(key, part.getUploadId()));
    if (parts == null) {
      return Refusal.NO_SUCH_UPLOAD;
    }
    parts.put(part.getNumber(), part.getContent());
    return APPLIED;
  }

  private Refusal complete(Commit commit) {
    CompleteUpload complete = commit.getCompleteUpload();
    List<String> upload = List.of(commit.getKey(), complete.getUploadId());
    if (!uploads.containsKey(upload)) {
      return Refusal.NO_SUCH_UPLOAD;
    }
    if (judge(commit) != APPLIED) {
      return judge(commit);
    }
    Content.Builder whole = complete.getContent().toBuilder();
    for (CompleteUpload.ChosenPart chosen : complete.getPartsList()) {
      Content part = uploads.get(upload).get(chosen.getNumber());
      if (part == null || !part.getRoot().equals(chosen.getRoot())) {
        return Refusal.SOURCE_CHANGED;
      }
      whole.addAllBlobs(part.getBlobsList());
    }
    uploads.remove(upload);
    return replace(commit, whole.build());
  }

  private Refusal replace(Commit commit, @Nullable Content content) {
    Refusal verdict = judge(commit);
    if (verdict == APPLIED) {
      objects.compute(commit.getKey(), (key, old) -> content);
    }
    return verdict;
  }

  private Refusal judge(Commit commit) {
    Content old = objects.get(commit.getKey());
    Precondition wanted = commit.getPrecondition();
    if (old == null) {
      return wanted.hasEtag() ? Refusal.NO_SUCH_KEY : APPLIED;
    }
    boolean fails =
        wanted.getAbsent()
            || (wanted.hasEtag() && !Set.of("*", etag(old)).contains(wanted.getEtag()));
    return fails ? Refusal.PRECONDITION_FAILED : APPLIED;
  }
}
