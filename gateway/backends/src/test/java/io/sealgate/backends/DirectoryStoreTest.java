package io.sealgate.backends;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.blob.BlobWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DirectoryStoreTest extends BlobStoreContract {
  @TempDir Path temporary;

  enum Impostor {
    FIFO,
    FOLDER,
    LINK,
    LINK_TO_ITSELF
  }

  @Override
  Backend openStore(BiFunction<String, Map<String, String>, Backend> opener) {
    return opener.apply(root().toUri().toString(), Map.of());
  }

  @Override
  void plant(String path, byte[] content) throws IOException {
    Files.createDirectories(root().resolve(path).getParent());
    Files.write(root().resolve(path), content);
  }

  @Override
  List<String> storedPaths() throws IOException {
    try (Stream<Path> all = Files.walk(root())) {
      return all.filter(Files::isRegularFile).map(p -> root().relativize(p).toString()).toList();
    }
  }

  @Test
  void onlyWritingTheMarkerMakesTheRoot() throws IOException {
    assertThat(store.readMarker()).isEmpty();
    assertThatThrownBy(() -> store.create(ID)).isInstanceOf(UnavailableException.class);
    assertThat(temporary).isEmptyDirectory();
    store.writeMarker("d");
    assertThat(root()).isDirectory();
  }

  @Test
  void unmountedDiskIsLeftAloneAndUsedAgainWhenItReturns() throws IOException {
    store.writeMarker("d");
    put(store, id(1), bytes(10));
    Path away = Files.move(root(), temporary.resolve("away"));
    Files.createDirectory(root());

    assertThatThrownBy(() -> store.create(id(2)))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining("deployment.id is missing");
    assertThatThrownBy(() -> store.delete(id(1))).isInstanceOf(UnavailableException.class);
    assertThatThrownBy(() -> listed(store, ID.prefix())).isInstanceOf(UnavailableException.class);
    assertThat(root()).isEmptyDirectory();

    Files.delete(root());
    Files.move(away, root());
    put(store, id(3), bytes(30));
    assertThat(read(store, id(1), 0, 10)).isEqualTo(bytes(10));
  }

  @Test
  void appendIsNotAcknowledgedOnceItsFileOrTheMarkerIsGone() throws IOException {
    store.writeMarker("d");
    for (String gone : List.of(id(1).path(), BlobStore.MARKER_NAME)) {
      try (BlobWriter writer = store.create(id(1))) {
        writer.write(bytes(10), 0, 10);
        assertThat(writer.sync()).isTrue();
        Files.delete(root().resolve(gone));
        writer.write(bytes(10), 0, 10);
        assertThatThrownBy(writer::sync).isInstanceOf(UnavailableException.class);
      }
    }
  }

  @Test
  void rootMayBeALink() throws IOException {
    Files.createDirectories(root().getParent());
    Files.createSymbolicLink(root(), Files.createDirectory(temporary.resolve("real")));
    store.writeMarker("d");
    put(store, ID, bytes(10));
    assertThat(temporary.resolve("real").resolve(ID.path())).hasBinaryContent(bytes(10));
  }

  @Test
  void existingBlobIsNeverOverwritten() throws IOException {
    store.writeMarker("d");
    put(store, ID, bytes(10));
    assertThatThrownBy(() -> put(store, ID, bytes(20))).isInstanceOf(UnavailableException.class);
    assertThat(root().resolve(ID.path())).hasBinaryContent(bytes(10));
  }

  @Test
  void lastDeleteTakesTheEmptyFoldersAndWritingGoesOn() throws IOException {
    store.writeMarker("d");
    put(store, id(1), bytes(10));
    put(store, id(5000), bytes(10));
    store.delete(id(1));
    assertThat(root().resolve(id(1).path()).getParent()).doesNotExist();
    store.delete(id(5000));
    assertThat(root().toFile().list()).containsExactly(BlobStore.MARKER_NAME);
    put(store, id(5001), bytes(10));
    assertThat(read(store, id(5001), 0, 10)).isEqualTo(bytes(10));
  }

  @Test
  void blobCutWhileOpenIsMissing() throws IOException {
    store.writeMarker("d");
    put(store, ID, bytes(100));
    try (BlobReader reader = store.open(ID, 0, 100)) {
      plant(ID.path(), bytes(50));
      assertThatThrownBy(() -> reader.readFully(new byte[100], 0, 100))
          .isInstanceOf(BlobMissingException.class);
    }
  }

  @ParameterizedTest
  @EnumSource
  void onlyARegularFileIsABlob(Impostor impostor) throws Exception {
    store.writeMarker("d");
    place(impostor, root().resolve(ID.path()));
    assertThatThrownBy(() -> read(store, ID, 0, 1)).isInstanceOf(BlobMissingException.class);
    assertThatThrownBy(() -> put(store, ID, bytes(1))).isInstanceOf(UnavailableException.class);
    store.delete(ID);
    assertThat(outsider()).hasBinaryContent(bytes(10));
  }

  @ParameterizedTest
  @EnumSource
  void onlyARegularFileIsAMarker(Impostor impostor) throws Exception {
    place(impostor, root().resolve(BlobStore.MARKER_NAME));
    assertThat(store.readMarker()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = "FOLDER", mode = EnumSource.Mode.EXCLUDE)
  void blobUnderSomethingThatIsNoFolderIsMissing(Impostor impostor) throws Exception {
    store.writeMarker("d");
    Path folder = root().resolve(ID.path()).getParent();
    place(impostor, folder);
    assertThatThrownBy(() -> read(store, ID, 0, 1)).isInstanceOf(BlobMissingException.class);
    assertThatThrownBy(() -> store.create(ID)).isInstanceOf(UnavailableException.class);
    store.delete(ID);
    assertThat(Files.exists(folder, LinkOption.NOFOLLOW_LINKS)).isTrue();
  }

  @Test
  void linkedFolderIsNeitherWrittenNorDeletedFrom() throws IOException {
    store.writeMarker("d");
    Path blob = root().resolve(ID.path());
    Path elsewhere = Files.createDirectory(temporary.resolve("elsewhere"));
    Files.write(elsewhere.resolve(blob.getFileName()), bytes(10));
    Files.createDirectories(blob.getParent().getParent());
    Files.createSymbolicLink(blob.getParent(), elsewhere);

    store.delete(ID);
    assertThatThrownBy(() -> store.create(id(2))).isInstanceOf(UnavailableException.class);
    assertThat(elsewhere.toFile().list()).containsExactly(blob.getFileName().toString());
  }

  @Test
  void listingIgnoresOtherNames() throws IOException {
    assertListingIgnoresOtherNames();
  }

  @ParameterizedTest
  @EnumSource
  void listingSkipsImpostorsAtEveryDepth(Impostor impostor) throws Exception {
    store.writeMarker("d");
    for (int depth = 1; depth <= 4; depth++) {
      Path blob = Path.of(new BlobId(depth, 1, 1).path());
      place(impostor, root().resolve(blob.subpath(0, depth)));
      assertThat(listed(store, depth)).isEmpty();
    }
  }

  @Test
  void listingFollowsNoLinkToAFolder() throws IOException {
    store.writeMarker("d");
    for (int depth = 1; depth <= 3; depth++) {
      BlobId id = new BlobId(depth, 1, 1);
      put(store, id, bytes(10));
      Path folder = root().resolve(Path.of(id.path()).subpath(0, depth));
      Files.createSymbolicLink(folder, Files.move(folder, temporary.resolve("moved" + depth)));
      assertThat(listed(store, depth)).isEmpty();
    }
  }

  @Test
  void leftoversOfACrashAreRemovedAndNothingElse() throws IOException {
    store.writeMarker("d");
    put(store, ID, bytes(10));
    Path emptyGroup = Files.createDirectories(root().resolve(id(5000).path()).getParent());
    Files.createDirectories(root().resolve(new BlobId(7, 7, 7).path()).getParent());
    String draft = "deployment.id.00000000-0000-4000-8000-00000000000";
    for (String old : List.of(draft + "1", "deployment.id.saved")) {
      plant(old, bytes(1));
      Files.setLastModifiedTime(root().resolve(old), FileTime.fromMillis(0));
    }
    plant(draft + "2", bytes(1));

    store.removeLeftovers(ID.prefix());
    store.removeLeftovers(7);

    assertThat(emptyGroup).doesNotExist();
    assertThat(root().resolve(BlobPaths.folderOf(7))).doesNotExist();
    assertThat(storedPaths())
        .containsExactlyInAnyOrder(
            BlobStore.MARKER_NAME, ID.path(), draft + "2", "deployment.id.saved");
  }

  @Test
  void leftoversAreNotRemovedThroughALink() throws IOException {
    store.writeMarker("d");
    Path group = Files.createDirectories(root().resolve(ID.path()).getParent());
    Path writer = group.getParent();
    Files.createSymbolicLink(writer, Files.move(writer, temporary.resolve("elsewhere")));

    store.removeLeftovers(ID.prefix());

    assertThat(group).isDirectory();
  }

  private void place(Impostor impostor, Path path) throws Exception {
    Files.createDirectories(path.getParent());
    Files.write(outsider(), bytes(10));
    switch (impostor) {
      case FIFO ->
          assertThat(new ProcessBuilder("mkfifo", path.toString()).start().waitFor()).isZero();
      case FOLDER -> Files.createDirectories(path.resolve("inside"));
      case LINK -> Files.createSymbolicLink(path, outsider());
      case LINK_TO_ITSELF -> Files.createSymbolicLink(path, path);
    }
  }

  private Path outsider() {
    return temporary.resolve("outsider");
  }

  private Path root() {
    return temporary.resolve("a disk/backend");
  }
}
