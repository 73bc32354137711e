package io.sealgate.engine.index;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.sealgate.engine.tree.PageHash;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompactionOptionsFIFO;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pages in RocksDB. Everything here is also on the backend, so there is no write-ahead log, the
 * oldest pages go when the size limit is reached, and the cure for any error is to start afresh.
 * While even that fails, the index is simply empty.
 */
public final class RocksPageIndex implements PageIndex, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RocksPageIndex.class);
  private static final long MEMORY_BYTES = 16L << 20;
  private static final long REBUILD_PAUSE_NANOS = Duration.ofSeconds(30).toNanos();

  static {
    // Unpacks into java.io.tmpdir, which must not be the untrusted folder.
    RocksDB.loadLibrary();
  }

  private final Path folder;
  private final LRUCache blockCache = new LRUCache(MEMORY_BYTES);
  private final BloomFilter filter = new BloomFilter(10);
  private final CompactionOptionsFIFO eviction = new CompactionOptionsFIFO();
  private final Options options = new Options();
  private final WriteOptions unlogged = new WriteOptions().setDisableWAL(true).setNoSlowdown(true);

  /** Keeps the native handle alive while it is used. */
  private final ReadWriteLock handleLock = new ReentrantReadWriteLock();

  private @Nullable RocksDB db;
  private boolean closed;
  private volatile long nextRebuildNanos = System.nanoTime();

  public RocksPageIndex(Path folder, long maxBytes) {
    this.folder = folder;
    options
        .setCreateIfMissing(true)
        .setCompressionType(CompressionType.NO_COMPRESSION)
        .setCompactionStyle(CompactionStyle.FIFO)
        .setCompactionOptionsFIFO(eviction.setMaxTableFilesSize(maxBytes).setAllowCompaction(true))
        .setWriteBufferSize(MEMORY_BYTES)
        .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
        .setKeepLogFileNum(2)
        .setTableFormatConfig(
            new BlockBasedTableConfig().setBlockCache(blockCache).setFilterPolicy(filter));
    try {
      db = open();
    } catch (RocksDBException | IOException e) {
      rebuild(e);
    }
  }

  @Override
  public Optional<byte[]> get(PageHash hash, int lengthBytes) {
    // RocksDB copies no more than fits, whatever length its files claim.
    byte[] page = new byte[lengthBytes];
    return use(open -> open.get(hash.toBytes(), page) == lengthBytes)
        ? Optional.of(page)
        : Optional.empty();
  }

  @Override
  public void put(PageHash hash, byte[] sealedPage) {
    use(open -> {
      open.put(unlogged, hash.toBytes(), sealedPage);
      return true;
    });
  }

  @Override
  public void close() {
    handleLock.writeLock().lock();
    try {
      closed = true;
      closeHandle();
      unlogged.close();
      options.close();
      eviction.close();
      filter.close();
      blockCache.close();
    } finally {
      handleLock.writeLock().unlock();
    }
  }

  private interface Operation {
    boolean run(RocksDB open) throws RocksDBException;
  }

  private boolean use(Operation operation) {
    Exception failure;
    handleLock.readLock().lock();
    try {
      if (db != null) {
        return operation.run(db);
      }
      failure = new IOException("it is not open");
    } catch (RocksDBException e) {
      if (e.getStatus() != null && e.getStatus().getCode() == Status.Code.Incomplete) {
        // RocksDB is behind with its files. No request waits for that.
        return false;
      }
      failure = e;
    } finally {
      handleLock.readLock().unlock();
    }
    if (isRebuildDue()) {
      rebuild(failure);
    }
    return false;
  }

  private boolean isRebuildDue() {
    return System.nanoTime() - nextRebuildNanos >= 0;
  }

  private void rebuild(Exception cause) {
    handleLock.writeLock().lock();
    try {
      if (closed || !isRebuildDue()) {
        return;
      }
      nextRebuildNanos = System.nanoTime() + REBUILD_PAUSE_NANOS;
      LOG.warn("Starting the index afresh; it refills from the backend: {}", cause.getMessage());
      closeHandle();
      removeLinksAndSpecialFiles();
      // Removes only RocksDB's own files, and refuses while another process has them open.
      RocksDB.destroyDB(folder.toString(), options);
      db = open();
    } catch (RocksDBException | IOException e) {
      LOG.warn("Running without the index in {} for now: {}", folder, e.getMessage());
    } finally {
      handleLock.writeLock().unlock();
    }
  }

  private RocksDB open() throws RocksDBException, IOException {
    removeLinksAndSpecialFiles();
    return RocksDB.open(options, folder.toString());
  }

  /** RocksDB would write and delete through a planted link, and wait for ever on a FIFO. */
  private void removeLinksAndSpecialFiles() throws IOException {
    Files.createDirectories(folder);
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (!Files.isRegularFile(entry, NOFOLLOW_LINKS)
            && !Files.isDirectory(entry, NOFOLLOW_LINKS)) {
          Files.deleteIfExists(entry);
        }
      }
    }
  }

  private void closeHandle() {
    if (db != null) {
      db.close();
      db = null;
    }
  }
}
