package io.sealgate.metadata.objects;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.TestWriter.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.sealgate.contract.Commit;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListObjectsResponse;
import io.sealgate.contract.ListUploadsRequest;
import io.sealgate.contract.ListUploadsResponse;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random listings, followed page by page, against a sort and a filter. */
class ListingTest {
  /** The last two sort one way in UTF-8 and the other way in UTF-16. */
  private static final List<String> LETTERS =
      List.of("a", "a", "/", "/", "\0", "%", "é", "\uFFFD", "\uDBFF\uDFFF");

  private static final Comparator<String> BYTEWISE =
      Comparator.comparing(
          ByteString::copyFromUtf8, ByteString.unsignedLexicographicalComparator());
  private static final Comparator<Listed> ORDER =
      Comparator.comparing(Listed::key, BYTEWISE).thenComparing(Listed::id);

  /** The id is empty for an object or a common prefix. */
  private record Listed(String key, String id, boolean commonPrefix) {}

  private record Page(List<Listed> entries, boolean truncated, String nextKey, String nextId) {}

  private record Query(
      String prefix, String delimiter, String afterKey, String afterId, int limit) {}

  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();
  private final Random random = new Random(20);

  @Test
  void objectsAreListedAsTheModelLists() {
    List<Listed> stored =
        Stream.generate(() -> new Listed(word(1, 5), "", false)).limit(150).distinct().toList();
    writer.apply(
        stored.stream()
            .map(object -> volume.put(object.key, writer.content()))
            .toArray(Commit[]::new));

    compare(stored, List.of(""), this::listObjects);
  }

  @Test
  void uploadsAreListedAsTheModelLists() {
    List<Listed> stored =
        Stream.generate(() -> new Listed(word(1, 3), "u" + random.nextInt(4), false))
            .limit(150)
            .distinct()
            .toList();
    writer.apply(
        stored.stream()
            .map(upload -> volume.createUpload(upload.key, upload.id))
            .toArray(Commit[]::new));

    compare(stored, List.of("", "u1", "u15"), this::listUploads);
  }

  @Test
  void limitOutOfRangeIsRefused() {
    assertFails(Status.Code.INVALID_ARGUMENT, () -> listObjects(new Query("", "", "", "", 1001)));
    assertFails(Status.Code.INVALID_ARGUMENT, () -> listUploads(new Query("", "", "", "", -1)));
    assertFails(Status.Code.INVALID_ARGUMENT, () -> volume.parts("a", "u", 0, 10_001));
  }

  private void compare(List<Listed> stored, List<String> afterIds, Function<Query, Page> service) {
    for (int round = 0; round < 200; round++) {
      Query query =
          new Query(
              word(0, 2),
              word(0, 2),
              word(0, 3),
              afterIds.get(random.nextInt(afterIds.size())),
              random.nextInt(20));
      List<Listed> rest = expected(stored, query);
      while (true) {
        Page page = service.apply(query);
        int size = Math.min(query.limit, rest.size());
        assertThat(page.entries).as("%s", query).isEqualTo(rest.subList(0, size));
        assertThat(page.truncated).as("%s", query).isEqualTo(rest.size() > size);
        if (!page.truncated || size == 0) {
          break;
        }
        rest = rest.subList(size, rest.size());
        query = new Query(query.prefix, query.delimiter, page.nextKey, page.nextId, query.limit);
      }
    }
  }

  private static List<Listed> expected(List<Listed> stored, Query query) {
    return stored.stream()
        .filter(entry -> entry.key.startsWith(query.prefix))
        .map(entry -> rollUp(entry, query))
        .filter(entry ->
            BYTEWISE.compare(entry.key, query.afterKey) > 0
                || (entry.key.equals(query.afterKey)
                    && !query.afterId.isEmpty()
                    && entry.id.compareTo(query.afterId) > 0))
        .distinct()
        .sorted(ORDER)
        .toList();
  }

  private static Listed rollUp(Listed entry, Query query) {
    int cut = entry.key.indexOf(query.delimiter, query.prefix.length());
    return query.delimiter.isEmpty() || cut < 0
        ? entry
        : new Listed(entry.key.substring(0, cut) + query.delimiter, "", true);
  }

  private Page listObjects(Query query) {
    ListObjectsResponse response =
        SERVICE
            .rpc()
            .listObjects(
                ListObjectsRequest.newBuilder()
                    .setVolumeId(volume.id())
                    .setPrefix(query.prefix)
                    .setDelimiter(query.delimiter)
                    .setAfter(query.afterKey)
                    .setLimit(query.limit)
                    .build());
    List<Listed> objects =
        response.getObjectsList().stream()
            .map(object -> new Listed(object.getKey(), "", false))
            .toList();
    return new Page(
        merge(objects, response.getCommonPrefixesList()),
        response.getTruncated(),
        response.getNextAfter(),
        "");
  }

  private Page listUploads(Query query) {
    ListUploadsResponse response =
        SERVICE
            .rpc()
            .listUploads(
                ListUploadsRequest.newBuilder()
                    .setVolumeId(volume.id())
                    .setPrefix(query.prefix)
                    .setDelimiter(query.delimiter)
                    .setAfterKey(query.afterKey)
                    .setAfterUploadId(query.afterId)
                    .setLimit(query.limit)
                    .build());
    List<Listed> uploads =
        response.getUploadsList().stream()
            .map(upload -> new Listed(upload.getKey(), upload.getId(), false))
            .toList();
    return new Page(
        merge(uploads, response.getCommonPrefixesList()),
        response.getTruncated(),
        response.getNextAfterKey(),
        response.getNextAfterUploadId());
  }

  private static List<Listed> merge(List<Listed> items, List<String> commonPrefixes) {
    assertThat(items).isSortedAccordingTo(ORDER);
    assertThat(commonPrefixes).isSortedAccordingTo(BYTEWISE);
    return Stream.concat(
            items.stream(), commonPrefixes.stream().map(prefix -> new Listed(prefix, "", true)))
        .sorted(ORDER)
        .toList();
  }

  private String word(int minLetters, int maxLetters) {
    return random
        .ints(random.nextInt(minLetters, maxLetters + 1), 0, LETTERS.size())
        .mapToObj(LETTERS::get)
        .collect(Collectors.joining());
  }
}
