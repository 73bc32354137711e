package io.sealgate.backends;

import io.sealgate.backends.device.DeviceStore;
import io.sealgate.engine.blob.Backend;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Turns a backend URL into a store. */
public final class Backends {
  private static final Duration S3_STALL = Duration.ofSeconds(10);

  private Backends() {}

  /** Bounds the memory of all blobs that this process has yet to send to S3 backends. */
  public static void limitUploads(long bytes) {
    S3Store.BUDGET.resize(bytes);
  }

  /**
   * Does not touch the backend. The store's {@code toString()} names it for messages.
   *
   * @param environment where an S3 backend's credentials are looked up
   * @throws IllegalArgumentException with a sentence for the operator, if the URL is bad or
   *     credentials are missing. It never quotes the URL, which may hold a secret by mistake.
   */
  public static Backend open(String url, Map<String, String> environment) {
    return open(url, lookUp(environment), DeviceStore::at);
  }

  /** As {@link #open(String, Map)}, with this pair whatever variables the URL names. */
  public static Backend open(String url, String accessKey, String secretKey) {
    return open(url, name -> name.endsWith("_ACCESS_KEY") ? accessKey : secretKey, DeviceStore::at);
  }

  /**
   * As {@link #open(String, Map)}, for a store that changes not one byte and refuses every write.
   * Otherwise even reading a device writes to it. A device is shown as it was at first use, and may
   * be held by a gateway in another process.
   */
  public static Backend openReadOnly(String url, Map<String, String> environment) {
    return new ReadOnlyBackend(open(url, lookUp(environment), DeviceStore::readOnlyAt));
  }

  private static UnaryOperator<String> lookUp(Map<String, String> environment) {
    return name -> environment.getOrDefault(name, "");
  }

  private static Backend open(
      String url, UnaryOperator<String> environment, Function<Path, Backend> deviceAt) {
    URI uri = parse(url);
    return switch (Objects.requireNonNullElse(uri.getScheme(), "").toLowerCase(Locale.ROOT)) {
      case "file" -> new DirectoryStore(localPath(uri, "directory", "file:///srv/sealgate"));
      case "device" -> deviceAt.apply(localPath(uri, "device", "device:///dev/sdx"));
      case "s3" -> new S3Store(S3Location.parse(uri, environment), S3_STALL);
      default ->
          throw new IllegalArgumentException(
              "A backend URL must start with file:///, device:/// or s3://.");
    };
  }

  private static URI parse(String url) {
    URI uri;
    try {
      uri = new URI(url);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(
          "The backend URL is malformed (%s at index %d); write a space as %%20."
              .formatted(e.getReason(), e.getIndex()));
    }
    if (uri.getRawFragment() != null) {
      throw new IllegalArgumentException("A backend URL has no fragment; write # as %23.");
    }
    if (uri.getPath() != null && uri.getPath().chars().anyMatch(Character::isISOControl)) {
      throw new IllegalArgumentException("A backend URL's path may not hold control characters.");
    }
    return uri;
  }

  private static Path localPath(URI uri, String kind, String example) {
    if (uri.isOpaque() || uri.getRawAuthority() != null) {
      throw new IllegalArgumentException(
          "A %s backend needs an absolute path, as in %s.".formatted(kind, example));
    }
    if (uri.getRawQuery() != null) {
      throw new IllegalArgumentException(
          "A " + kind + " backend takes no parameters; write ? in its path as %3F.");
    }
    try {
      // Path.of(URI) keeps the bytes of a name whatever the locale, but wants only ASCII.
      return Path.of(URI.create("file://" + URI.create(uri.toASCIIString()).getRawPath()));
    } catch (InvalidPathException e) {
      throw new IllegalArgumentException("The backend's path is not valid on this system.", e);
    }
  }
}
