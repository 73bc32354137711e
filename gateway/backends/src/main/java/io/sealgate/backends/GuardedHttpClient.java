package io.sealgate.backends;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import software.amazon.awssdk.core.exception.NonRetryableException;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;

/**
 * Keeps an untrusted server from holding a thread or filling the heap: an exchange that stalls is
 * aborted and not tried again, and a reply that the SDK would read whole is cut short.
 */
final class GuardedHttpClient implements SdkHttpClient {
  private static final int MAX_DOCUMENT_BYTES = 16 << 10;

  /** A page of 1,000 keys of the greatest length, each percent-encoded. */
  private static final int MAX_LISTING_BYTES = 4 << 20;

  private final SdkHttpClient delegate;
  private final Watchdog watchdog;

  GuardedHttpClient(SdkHttpClient delegate, Duration stallLimit) {
    this.delegate = delegate;
    this.watchdog = new Watchdog(stallLimit);
  }

  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
    return new Exchange(request);
  }

  @Override
  public String clientName() {
    return delegate.clientName();
  }

  @Override
  public void close() {
    watchdog.close();
    delegate.close();
  }

  private final class Exchange implements ExecutableHttpRequest {
    private final Watchdog.Watch watch = watchdog.watch(this);
    private final boolean listing;
    private final boolean download;
    private final ExecutableHttpRequest sent;

    Exchange(HttpExecuteRequest request) {
      listing = request.httpRequest().rawQueryParameters().containsKey("list-type");
      download = !listing && request.httpRequest().method() == SdkHttpMethod.GET;
      HttpExecuteRequest.Builder watched =
          HttpExecuteRequest.builder().request(request.httpRequest());
      request.contentStreamProvider().map(this::counted).ifPresent(watched::contentStreamProvider);
      sent = delegate.prepareRequest(watched.build());
    }

    @Override
    public HttpExecuteResponse call() throws IOException {
      HttpExecuteResponse response = await(sent::call);
      AbortableInputStream body = response.responseBody().orElse(null);
      if (body == null) {
        return response;
      }
      boolean successful = response.httpResponse().isSuccessful();
      int maxBytes = listing && successful ? MAX_LISTING_BYTES : MAX_DOCUMENT_BYTES;
      return HttpExecuteResponse.builder()
          .response(response.httpResponse())
          .responseBody(
              download && successful
                  ? AbortableInputStream.create(new Download(body), this)
                  : AbortableInputStream.create(await(() -> document(new Counted(body), maxBytes))))
          .build();
    }

    @Override
    public void abort() {
      sent.abort();
    }

    private InputStream document(InputStream body, int maxBytes) throws IOException {
      byte[] start = body.readNBytes(maxBytes);
      if (start.length == maxBytes) {
        abort();
      } else {
        body.close();
      }
      return new ByteArrayInputStream(start);
    }

    private ContentStreamProvider counted(ContentStreamProvider upload) {
      return () -> new Counted(upload.newStream());
    }

    private <T> T await(Step<T> step) throws IOException {
      watch.startWaiting();
      try {
        return step.run();
      } catch (IOException | RuntimeException e) {
        abort();
        if (watch.stalled()) {
          throw NonRetryableException.create("the server has stalled");
        }
        throw e;
      } finally {
        watch.stopWaiting();
      }
    }

    private class Counted extends FilterInputStream {
      Counted(InputStream in) {
        super(in);
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        watch.moved(Math.max(count, 0));
        return count;
      }
    }

    private final class Download extends Counted {
      Download(InputStream in) {
        super(in);
      }

      @Override
      public int read() throws IOException {
        return await(super::read);
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        return await(() -> super.read(into, offset, length));
      }
    }
  }

  private interface Step<T> {
    T run() throws IOException;
  }
}
