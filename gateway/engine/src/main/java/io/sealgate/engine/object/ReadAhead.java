package io.sealgate.engine.object;

import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.index.PageSource;
import io.sealgate.engine.tree.LeafPage;
import io.sealgate.engine.tree.Page;
import io.sealgate.engine.tree.Subtree;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Asks a remote backend for the children of one page before a download comes to them. It makes the
 * calls that the download would make, only sooner, and the blocks wait in the sockets. For one
 * thread.
 */
final class ReadAhead implements AutoCloseable {
  /** Of one reader's downloads together. Each may hold a page and a connection. */
  static final int MOST_PLACES = 128;

  private static final int MOST_CHILDREN = 8;
  private static final long MOST_BYTES = 16 << 20;

  /**
   * A child's page, which is empty if it failed verification.
   *
   * @param blocks open on all the blocks beneath it, if it is a leaf page
   */
  record Fetched(Optional<Page> page, @Nullable BlobReader blocks) implements AutoCloseable {
    @Override
    public void close() {
      if (blocks != null) {
        blocks.close();
      }
    }
  }

  /** A subtree, and where it begins in the object. */
  record Child(Subtree subtree, long start) {}

  private record Asked(Child child, CompletableFuture<Fetched> answer) {}

  private final BlobAccess backend;
  private final PageSource pages;
  private final Semaphore places;
  private final Deque<Child> unasked;
  private final Deque<Asked> asked = new ArrayDeque<>();
  private long askedBytes;

  /** The children are those that will be read whole, in their order. */
  ReadAhead(BlobAccess backend, PageSource pages, Semaphore places, List<Child> children) {
    this.backend = backend;
    this.pages = pages;
    this.places = places;
    this.unasked = new ArrayDeque<>(children);
  }

  /** Call it for each child that is visited. Returns null for one that was not asked for. */
  @Nullable CompletableFuture<Fetched> take(long start) {
    Asked next =
        asked.isEmpty() || asked.getFirst().child().start() != start ? null : asked.remove();
    if (next != null) {
      askedBytes -= next.child().subtree().lengthBytes();
      places.release();
    } else if (!unasked.isEmpty() && unasked.getFirst().start() == start) {
      unasked.remove();
    }
    while (!unasked.isEmpty()
        && asked.size() < MOST_CHILDREN
        && askedBytes < MOST_BYTES
        && places.tryAcquire()) {
      Child later = unasked.remove();
      askedBytes += later.subtree().lengthBytes();
      asked.add(new Asked(later, Background.start(() -> fetch(later.subtree()))));
    }
    return next == null ? null : next.answer();
  }

  private Fetched fetch(Subtree child) throws IOException {
    Optional<Page> page = pages.fromBackend(child);
    long firstByte = child.page().offsetBytes() - child.lengthBytes();
    return new Fetched(
        page,
        page.orElse(null) instanceof LeafPage && firstByte >= 0
            ? backend.open(child.page().blob(), firstByte, child.lengthBytes())
            : null);
  }

  /** Does not wait for what is still on its way. */
  @Override
  public void close() {
    for (Asked each : asked) {
      var unused =
          each.answer()
              .thenAccept(Fetched::close)
              .whenComplete((closed, failure) -> places.release());
    }
    asked.clear();
  }
}
