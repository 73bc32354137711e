package io.sealgate.backends;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Patch;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/**
 * Keeps each blob as one object in an untrusted bucket.
 *
 * <p>Calls catch every runtime exception: a strange reply can raise any of them inside the SDK.
 */
final class S3Store implements Backend {
  private static final int TARGET_BLOB_BYTES = 8 << 20;
  private static final String CONTENT_TYPE = "application/octet-stream";

  /** One for the process, however many buckets it writes to. */
  static final BufferBudget BUDGET = new BufferBudget(80 << 20);

  private final S3Location location;
  private final SdkHttpClient http;
  private final S3Client client;

  /** Gives up on a server that neither takes nor sends anything for {@code stall}. */
  S3Store(S3Location location, Duration stall) {
    this.location = location;
    this.http = S3Clients.http(stall);
    this.client = S3Clients.s3(location, http);
  }

  @Override
  public long targetBlobBytes() {
    return TARGET_BLOB_BYTES;
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  @Override
  public BlobWriter create(BlobId id) {
    return new Writer(id, BUDGET.newBuffer());
  }

  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    return new S3Reader(this, id, new Range(offsetBytes, lengthBytes));
  }

  @Override
  public void delete(BlobId id) throws UnavailableException {
    try {
      client.deleteObject(request -> request.bucket(location.bucket()).key(key(id.path())));
    } catch (NoSuchKeyException e) {
      // Amazon answers 204 for an absent key; some other servers answer this.
    } catch (RuntimeException e) {
      throw Failures.unavailable(this, "delete", e);
    }
  }

  @Override
  public void list(long prefix, Consumer<BlobId> found) throws UnavailableException {
    new S3Listing(this, location.prefix(), prefix).forEachBlob(found);
  }

  @Override
  public OptionalLong length(BlobId id) throws UnavailableException {
    try {
      return OptionalLong.of(
          client
              .headObject(request -> request.bucket(location.bucket()).key(key(id.path())))
              .contentLength());
    } catch (NoSuchKeyException e) {
      return OptionalLong.empty();
    } catch (RuntimeException e) {
      throw Failures.unavailable(this, "read", e);
    }
  }

  /** S3 changes nothing in place, so the whole object is sent again. */
  @Override
  public void patch(BlobId id, List<Patch> patches)
      throws BlobMissingException, UnavailableException {
    if (patches.isEmpty()) {
      return;
    }
    long heldBytes = Math.clamp(length(id).orElse(0), 0, MAX_BLOB_BYTES);
    long lengthBytes = Patches.lengthAfter(id, heldBytes, patches);
    List<Patch> pieces = Patches.whole(this, id, heldBytes, patches);
    AtomicReference<@Nullable IOException> sourceFailure = new AtomicReference<>();
    Queue<PatchStream> opened = new ConcurrentLinkedQueue<>();
    try {
      put(
          id.path(),
          RequestBody.fromContentProvider(
              () -> {
                PatchStream stream = new PatchStream(pieces, sourceFailure::set);
                opened.add(stream);
                return stream;
              },
              lengthBytes,
              CONTENT_TYPE),
          "write");
    } catch (UnavailableException e) {
      if (sourceFailure.get() instanceof BlobMissingException missing) {
        throw missing;
      }
      throw sourceFailure.get() instanceof UnavailableException ofSource ? ofSource : e;
    } finally {
      opened.forEach(PatchStream::close);
    }
  }

  @Override
  public Optional<String> readMarker() throws UnavailableException {
    try {
      ResponseInputStream<GetObjectResponse> content =
          client.getObject(request -> request.bucket(location.bucket()).key(key(MARKER_NAME)));
      try {
        return Optional.of(Marker.read(content));
      } finally {
        // A reply that was read to its end has already given its connection back for reuse.
        content.abort();
      }
    } catch (NoSuchKeyException e) {
      return Optional.empty();
    } catch (IOException | RuntimeException e) {
      throw Failures.unavailable(this, "read its marker", e);
    }
  }

  @Override
  public void writeMarker(String deploymentId) throws UnavailableException {
    put(MARKER_NAME, RequestBody.fromBytes(Marker.encode(deploymentId)), "write its marker");
  }

  @Override
  public void close() {
    client.close();
    http.close();
  }

  @Override
  public String toString() {
    return location.toString();
  }

  ResponseInputStream<GetObjectResponse> get(BlobId id, long offsetBytes, long endBytes) {
    String range = "bytes=" + offsetBytes + "-" + (endBytes - 1);
    return client.getObject(
        request -> request.bucket(location.bucket()).key(key(id.path())).range(range));
  }

  ListObjectsV2Response listPage(String keyPrefix, @Nullable String token)
      throws UnavailableException {
    try {
      // Without the encoding, a stranger's key with a control character would break the XML.
      return client.listObjectsV2(request ->
          request
              .bucket(location.bucket())
              .prefix(keyPrefix)
              .encodingType(EncodingType.URL)
              .continuationToken(token));
    } catch (RuntimeException e) {
      throw Failures.unavailable(this, "list", e);
    } catch (StackOverflowError e) {
      // The SDK's parser calls itself for each level of elements, with no limit.
      throw Failures.unavailable(this, "list", "its answer is nested too deeply");
    }
  }

  private void put(String path, RequestBody body, String action) throws UnavailableException {
    try {
      client.putObject(request -> request.bucket(location.bucket()).key(key(path)), body);
    } catch (RuntimeException e) {
      throw Failures.unavailable(this, action, e);
    }
  }

  private String key(String path) {
    return location.prefix() + path;
  }

  private final class Writer implements BlobWriter {
    private final BlobId id;
    private final BufferBudget.Buffer buffer;

    Writer(BlobId id, BufferBudget.Buffer buffer) {
      this.id = id;
      this.buffer = buffer;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      buffer.append(bytes, offset, length);
    }

    @Override
    public boolean isFull() {
      return buffer.sizeBytes() >= TARGET_BLOB_BYTES || buffer.shouldMakeRoom();
    }

    @Override
    public boolean mayOverlapNext() {
      return BUDGET.isRoomy(TARGET_BLOB_BYTES);
    }

    @Override
    public void finish() throws UnavailableException {
      try (buffer) {
        put(
            id.path(),
            RequestBody.fromContentProvider(buffer::newStream, buffer.sizeBytes(), CONTENT_TYPE),
            "write");
      }
    }

    @Override
    public void close() {
      buffer.close();
    }
  }
}
