package io.sealgate.gateway.store;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.Reflection;
import com.google.protobuf.ByteString;
import io.grpc.InsecureChannelCredentials;
import io.grpc.Server;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.sealgate.backends.Backends;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.CommitBatch;
import io.sealgate.contract.Content;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.index.RocksPageIndex;
import io.sealgate.engine.plaintext.PlaintextMemory;
import io.sealgate.gateway.memory.TestBudgets;
import io.sealgate.gateway.metadata.MetadataClient;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real engine and directory, and a service whose answers the test writes. */
@Timeout(120)
abstract class StorageFixture {
  static final byte[] CONTENT = new byte[300_000];
  static final Volume VOLUME =
      Volume.newBuilder()
          .setId(1)
          .setScheme("merkle")
          .setBlockBytes(65_536)
          .setKeyVersion(ByteString.copyFrom(new byte[16]))
          .build();

  @TempDir Path folder;
  final ScriptedService service = new ScriptedService();
  final AtomicInteger readsToFail = new AtomicInteger();
  volatile boolean backendIsFull;
  private Server server;
  private MetadataClient client;
  private RocksPageIndex index;
  BlobStore backend;
  Storage storage;

  @BeforeEach
  void start() throws Exception {
    InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    server = NettyServerBuilder.forAddress(loopback).addService(service).build().start();
    client =
        new MetadataClient(
            NettyChannelBuilder.forAddress(
                    server.getListenSockets().getFirst(), InsecureChannelCredentials.create())
                .build());
    index = new RocksPageIndex(folder.resolve("index"), 1 << 20);
    backend = Backends.open(folder.resolve("backend").toUri().toString(), Map.of());
    Backend failing = Reflection.newProxy(Backend.class, this::callBackend);
    storage =
        Storage.join(
            client,
            OneBackend.marking(failing),
            index,
            new PlaintextMemory(1 << 20),
            TestBudgets.USUAL);
  }

  private @Nullable Object callBackend(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable {
    if (method.getName().equals("open") && readsToFail.getAndDecrement() > 0) {
      throw new UnavailableException("bad sector");
    }
    if (method.getName().equals("create") && backendIsFull) {
      throw new UnavailableException("no room");
    }
    try {
      return method.invoke(backend, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  @AfterEach
  void stop() {
    storage.close();
    index.close();
    client.close();
    server.shutdownNow();
  }

  static ObjectEntry entry(Content content) {
    return ObjectEntry.newBuilder()
        .setKey("key")
        .setRoot(content.getRoot())
        .setSizeBytes(content.getSizeBytes())
        .build();
  }

  Content put() throws IOException {
    return put(CONTENT);
  }

  Content put(byte[] content) throws IOException {
    try (Draft draft = storage.objects().draft(VOLUME)) {
      draft.write(content, 0, content.length);
      commit(draft);
    }
    return contentOf(service.batchesWithCommits().getLast());
  }

  static void commit(Draft draft) throws IOException {
    draft.commitObject(
        new NewObject(
            "key",
            "etag",
            Attributes.getDefaultInstance(),
            ObjectSettings.getDefaultInstance(),
            Precondition.getDefaultInstance()));
  }

  byte[] read(Content content) throws IOException {
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    storage.objects().read(VOLUME, entry(content), 0, content.getSizeBytes(), sink);
    return sink.toByteArray();
  }

  static Content contentOf(CommitBatch batch) {
    return batch.getCommits(0).getPutObject().getContent();
  }

  Path file(Content content) {
    return folder
        .resolve("backend")
        .resolve(BlobId.read(content.getBlobs(0).asReadOnlyByteBuffer()).path());
  }

  Path marker() {
    return folder.resolve("backend").resolve(BlobStore.MARKER_NAME);
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(20);
    }
  }
}
