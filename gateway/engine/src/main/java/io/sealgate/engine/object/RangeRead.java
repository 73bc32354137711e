package io.sealgate.engine.object;

import static java.util.Objects.requireNonNull;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.Paced;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.Extent;
import io.sealgate.engine.cipher.Scratch;
import io.sealgate.engine.index.PageSource;
import io.sealgate.engine.plaintext.BlockVersion;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.seal.Nonce;
import io.sealgate.engine.tree.BranchPage;
import io.sealgate.engine.tree.LeafPage;
import io.sealgate.engine.tree.Page;
import io.sealgate.engine.tree.Subtree;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * One walk down a tree, over the pages and blocks that a range touches. It holds a page for each
 * level and 64 KiB of blocks, but no blocks while it waits for a {@link Paced} sink. Positions are
 * plaintext offsets in the object.
 *
 * <p>Invariant: every location, length, nonce and leaf that it uses comes from the root or from a
 * page that matched its parent's hash. Whoever has the key can seal any tree, so its shape is
 * checked too: a walk is shallow, and yields every byte of its range or fails.
 */
final class RangeRead {
  private static final int LARGE_RANGE_BYTES = 1 << 20;

  /** A part is at most four pages deep, and the lists that join parts add a few more. */
  static final int MOST_LEVELS = 32;

  private final BlobAccess backend;
  private final PageSource pages;
  private final Semaphore readAheadPlaces;
  private final IdleSealers sealers;
  private final Keyring keyring;
  private final KeptBlocks.Use kept;
  private final long until;
  private final OutputStream sink;
  private final Paced pace;
  private int levels;

  /** Moves on past what kept blocks have served. */
  private long from;

  RangeRead(
      BlobAccess backend,
      PageSource pages,
      Semaphore readAheadPlaces,
      IdleSealers sealers,
      Keyring keyring,
      KeptBlocks.Use kept,
      long from,
      long until,
      OutputStream sink) {
    this.backend = backend;
    this.pages = pages;
    this.readAheadPlaces = readAheadPlaces;
    this.sealers = sealers;
    this.keyring = keyring;
    this.kept = kept;
    this.from = from;
    this.until = until;
    this.sink = sink;
    this.pace = Paced.of(sink);
  }

  /** A subtree that begins at {@code start}, in a part that begins at {@code partStart}. */
  void visit(Subtree subtree, long start, long partStart) throws IOException {
    keepPace();
    if (!kept.equals(KeptBlocks.Use.NONE) && serveKept(subtree, start, partStart)) {
      return;
    }
    boolean fromItsStart = from <= start;
    boolean whole = fromItsStart && start + subtree.lengthBytes() <= until;
    try {
      if (whole && isSmall(subtree)) {
        readSmall(subtree, start, partStart);
        return;
      }
      // A local copy would hide damage to the backend's, which is the only one that lasts. So a
      // download checks each page there once, whether it comes as one request or as large ranges.
      boolean download = whole || (fromItsStart && until - from >= LARGE_RANGE_BYTES);
      Optional<Page> page = download ? pages.fromBackend(subtree) : pages.nearest(subtree);
      descend(subtree, new ReadAhead.Fetched(page, null), start, partStart);
    } catch (BlobMissingException e) {
      throw missing(e, subtree, start);
    }
  }

  private void visitFetched(
      Subtree subtree, CompletableFuture<ReadAhead.Fetched> asked, long start, long partStart)
      throws IOException {
    try (ReadAhead.Fetched fetched = Background.await(asked, IOException.class)) {
      descend(subtree, fetched, start, partStart);
    } catch (BlobMissingException e) {
      throw missing(e, subtree, start);
    }
  }

  private void descend(Subtree subtree, ReadAhead.Fetched fetched, long start, long partStart)
      throws IOException {
    switch (verified(fetched.page(), subtree, start)) {
      case BranchPage branch -> visitChildren(branch, start, partStart);
      case LeafPage leaves ->
          readBlocks(new Run(subtree, leaves, start, partStart), fetched.blocks());
    }
  }

  private static IntegrityException missing(BlobMissingException e, Subtree subtree, long start) {
    return new IntegrityException(String.valueOf(e.getMessage()), start, subtree.lengthBytes());
  }

  /**
   * Serves blocks for as long as they are kept, and returns whether that was all. No page is needed
   * to name their versions. A list of parts has an epoch that sealed no block, so it finds none.
   */
  private boolean serveKept(Subtree subtree, long start, long partStart) throws IOException {
    int blockBytes = subtree.epoch().blockSize().bytes();
    long end = Math.min(until, start + subtree.lengthBytes());
    long position = start + Math.max(from - start, 0) / blockBytes * blockBytes;
    while (position < end) {
      keepPace();
      try (Scratch plain = Scratch.borrow(blockBytes)) {
        do {
          Nonce nonce = Nonce.first((position - partStart) / blockBytes);
          if (!kept.copy(position, new BlockVersion(subtree.epoch(), nonce), plain.bytes(), 0)) {
            return false;
          }
          int skipped = (int) Math.max(from - position, 0);
          from = Math.min(end, position + blockBytes);
          sink.write(plain.bytes(), skipped, (int) (from - position) - skipped);
          position += blockBytes;
        } while (position < end && !pace.isBehind());
      }
    }
    return true;
  }

  private void keepPace() throws IOException {
    if (pace.isBehind()) {
      pace.catchUp();
    }
  }

  private void visitChildren(BranchPage branch, long start, long partStart) throws IOException {
    if (++levels == MOST_LEVELS) {
      throw new IntegrityException(
          "the tree is deeper than any that is written", start, branch.lengthBytes());
    }
    try (ReadAhead ahead =
        new ReadAhead(backend, pages, readAheadPlaces, worthAsking(branch, start))) {
      long childStart = start;
      for (Subtree child : branch.children()) {
        if (childStart >= until) {
          break;
        }
        if (childStart + child.lengthBytes() > from) {
          long childPart = child.isTop() ? childStart : partStart;
          CompletableFuture<ReadAhead.Fetched> asked = ahead.take(childStart);
          if (asked == null) {
            visit(child, childStart, childPart);
          } else {
            visitFetched(child, asked, childStart, childPart);
          }
        }
        childStart += child.lengthBytes();
      }
    }
    levels--;
  }

  /** The children that will be read whole from a remote backend, with two requests each. */
  private List<ReadAhead.Child> worthAsking(BranchPage branch, long start) {
    if (until - from <= SealedStream.MAX_SHARED_BYTES
        || !kept.equals(KeptBlocks.Use.NONE)
        || !backend.isRemote()) {
      return List.of();
    }
    List<ReadAhead.Child> whole = new ArrayList<>();
    long childStart = start;
    for (Subtree child : branch.children()) {
      if (childStart >= from && childStart + child.lengthBytes() <= until && !isSmall(child)) {
        whole.add(new ReadAhead.Child(child, childStart));
      }
      childStart += child.lengthBytes();
    }
    return whole;
  }

  /** Whether the subtree is probably a short run of blocks, which would lie before its page. */
  private static boolean isSmall(Subtree subtree) {
    return subtree.lengthBytes() <= SealedStream.MAX_SHARED_BYTES
        && subtree.lengthBytes() <= subtree.page().offsetBytes();
  }

  /** Fetches the page and what lies before it in one request. */
  private void readSmall(Subtree subtree, long start, long partStart) throws IOException {
    Extent page = subtree.page();
    int blockBytes = (int) subtree.lengthBytes();
    byte[] stored = new byte[blockBytes + page.lengthBytes()];
    try (BlobReader reader =
        backend.open(page.blob(), page.offsetBytes() - blockBytes, stored.length)) {
      reader.readFully(stored, 0, stored.length);
    }
    byte[] sealedPage = Arrays.copyOfRange(stored, blockBytes, stored.length);
    switch (verified(pages.fromBytes(subtree, sealedPage), subtree, start)) {
      case BranchPage branch -> visitChildren(branch, start, partStart);
      case LeafPage leaves -> {
        Run run = new Run(subtree, leaves, start, partStart);
        // These blocks are in memory already, and so are not held through a wait.
        try (IdleSealers.Loan loan = sealers.borrow(keyring, subtree.epoch())) {
          openBlocks(
              run,
              loan.sealer(),
              start,
              start + blockBytes,
              ByteBuffer.wrap(stored)::get,
              Paced.NEVER_BEHIND);
        }
      }
    }
  }

  /** The blocks beneath one leaf page. */
  private record Run(Subtree subtree, LeafPage leaves, long start, long partStart) {
    Extent extentAt(long position, int lengthBytes) {
      Extent page = subtree.page();
      long first = page.offsetBytes() - subtree.lengthBytes();
      return new Extent(page.blob(), first + position - start, lengthBytes);
    }
  }

  private interface SealedBytes {
    void next(byte[] into, int offset, int length) throws IOException;
  }

  private void readBlocks(Run run, @Nullable BlobReader opened) throws IOException {
    long length = run.subtree().lengthBytes();
    long blockBytes = run.subtree().epoch().blockSize().bytes();
    long first = Math.max(from - run.start(), 0) / blockBytes * blockBytes;
    long end = Math.min(Math.ceilDiv(until - run.start(), blockBytes) * blockBytes, length);
    Extent page = run.subtree().page();
    try (BlobReader own =
            opened != null
                ? null
                : backend.open(page.blob(), page.offsetBytes() - length + first, end - first);
        IdleSealers.Loan loan = sealers.borrow(keyring, run.subtree().epoch())) {
      BlobReader reader = requireNonNull(opened != null ? opened : own);

      for (long next = run.start() + first; next < run.start() + end; ) {
        keepPace();
        next = openBlocks(run, loan.sealer(), next, run.start() + end, reader::readFully, pace);
      }
    }
  }

  /** Stops early if the sink falls behind, and returns how far it came. */
  private long openBlocks(
      Run run, BlockSealer sealer, long first, long end, SealedBytes source, Paced sinkPace)
      throws IOException {
    Epoch epoch = run.subtree().epoch();
    int blockBytes = epoch.blockSize().bytes();
    int pieceBytes = (int) Math.min(end - first, BlockSize.MAX_BYTES);
    try (Scratch sealed = Scratch.borrow(pieceBytes + BlockSealer.SPARE_BYTES);
        Scratch plain = Scratch.borrow(pieceBytes)) {
      for (long piece = first; piece < end; piece += pieceBytes) {
        if (piece > first && sinkPace.isBehind()) {
          return piece;
        }
        int length = (int) Math.min(end - piece, pieceBytes);
        source.next(sealed.bytes(), 0, length);
        for (int at = 0; at < length; at += blockBytes) {
          long position = piece + at;
          int size = Math.min(length - at, blockBytes);
          Nonce nonce = Nonce.first((position - run.partStart()) / blockBytes);
          BlockVersion version = new BlockVersion(epoch, nonce);
          if (kept.copy(position, version, plain.bytes(), at)) {
            continue;
          }
          byte[] leaf = run.leaves().leaf((int) ((position - run.start()) / blockBytes));
          if (!sealer.open(nonce, leaf, sealed.bytes(), at, size, plain.bytes(), at)
              && !openGoodCopy(run.extentAt(position, size), sealer, nonce, leaf, plain, at)) {
            throw new IntegrityException(changed("a block", run.subtree()), position, size);
          }
          kept.offer(position, version, plain.bytes(), at, size);
        }
        int skipped = (int) Math.max(from - piece, 0);
        sink.write(plain.bytes(), skipped, (int) Math.min(until - piece, length) - skipped);
      }
    }
    return end;
  }

  private boolean openGoodCopy(
      Extent where, BlockSealer sealer, Nonce nonce, byte @Nullable [] leaf, Scratch plain, int at)
      throws UnavailableException {
    return backend
        .goodCopy(
            where,
            copy ->
                sealer.open(
                    nonce, leaf, BlockSealer.withSpare(copy), 0, copy.length, plain.bytes(), at))
        .isPresent();
  }

  private static Page verified(Optional<Page> page, Subtree subtree, long start)
      throws IntegrityException {
    long lengthBytes = subtree.lengthBytes();
    String fault =
        switch (page.orElse(null)) {
          case null -> changed("an index page", subtree);
          case BranchPage branch when branch.lengthBytes() != lengthBytes ->
              "the tree holds "
                  + (branch.lengthBytes() < lengthBytes ? "less" : "more")
                  + " than its root says";
          case LeafPage leaves
              when lengthBytes > Math.min(subtree.page().offsetBytes(), PartWriter.MAX_BYTES) ->
              "an index page has more blocks than can lie before it";
          default -> null;
        };
    if (fault != null) {
      throw new IntegrityException(fault, start, lengthBytes);
    }
    return page.orElseThrow();
  }

  private static String changed(String what, Subtree subtree) {
    return what + " in blob " + subtree.page().blob() + " is not the one that was written";
  }
}
