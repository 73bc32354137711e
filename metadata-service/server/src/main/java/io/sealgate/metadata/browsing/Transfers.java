package io.sealgate.metadata.browsing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sealgate.contract.GatewayStatus;
import io.sealgate.contract.SalvagedPiece;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.gateways.GatewayStatuses;
import io.sealgate.metadata.users.RelayKeys;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/**
 * Streams objects between a browser and a gateway, in the caller's name. The gateway judges each
 * request, and cuts it off at a revoke, as it does for any S3 client.
 */
@Component
public final class Transfers {
  private static final Logger log = LoggerFactory.getLogger(Transfers.class);

  /** Each holds one of the threads that the whole admin API shares. */
  private static final int MOST_AT_ONCE = 32;

  private static final int MOST_FOR_A_USER = 8;

  private static final List<String> PASSED_ON = List.of(HttpHeaders.RANGE, HttpHeaders.IF_RANGE);
  private static final List<String> PASSED_BACK =
      List.of(HttpHeaders.CONTENT_RANGE, HttpHeaders.ACCEPT_RANGES, HttpHeaders.ETAG);

  private interface Work {
    void with(GatewayCall call) throws IOException;
  }

  private final GatewayStatuses gateways;
  private final RelayKeys keys;
  private final Multiset<String> running = HashMultiset.create();

  Transfers(GatewayStatuses gateways, RelayKeys keys) {
    this.gateways = gateways;
    this.keys = keys;
  }

  /** Always as an attachment of no known type, so that no browser shows it on this origin. */
  void download(
      ObjectName object, Caller caller, HttpServletRequest request, HttpServletResponse reply) {
    call(
        object.target(SdkHttpMethod.GET, Map.of()),
        caller,
        call -> {
          HttpURLConnection http = call.http();
          PASSED_ON.forEach(
              name -> passIfPresent(name, request.getHeader(name), http::setRequestProperty));
          call.awaitSuccess();
          reply.setStatus(http.getResponseCode());
          reply.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
          reply.setHeader(HttpHeaders.CONTENT_DISPOSITION, attachment(object.key()));
          reply.setContentLengthLong(http.getContentLengthLong());
          PASSED_BACK.forEach(
              name -> passIfPresent(name, http.getHeaderField(name), reply::setHeader));
          reply.flushBuffer();
          if (!request.getMethod().equals("HEAD")) {
            copy(http.getInputStream(), reply.getOutputStream(), http.getContentLengthLong());
          }
        });
  }

  /** Declines the request unless the gateway would let the caller download it. Reads no content. */
  public void checkReadable(ObjectName object, Caller caller) {
    call(
        object.target(SdkHttpMethod.GET, Map.of(HttpHeaders.IF_NONE_MATCH, "*")),
        caller,
        GatewayCall::awaitSuccess);
  }

  void upload(ObjectName object, boolean replace, Caller caller, HttpServletRequest request) {
    call(
        object.target(SdkHttpMethod.PUT, Map.of()),
        caller,
        call -> {
          HttpURLConnection http = call.http();
          http.setDoOutput(true);
          http.setFixedLengthStreamingMode(request.getContentLengthLong());
          http.setRequestProperty(
              HttpHeaders.CONTENT_TYPE,
              requireNonNullElse(
                  request.getHeader(HttpHeaders.CONTENT_TYPE),
                  MediaType.APPLICATION_OCTET_STREAM_VALUE));
          if (!replace) {
            http.setRequestProperty(HttpHeaders.IF_NONE_MATCH, "*");
          }
          copy(request.getInputStream(), http.getOutputStream(), request.getContentLengthLong());
          call.awaitSuccess();
        });
  }

  /** Copies a version onto its own key. */
  void restore(ObjectName version, Caller caller) {
    String source =
        "%s/%s?versionId=%s"
            .formatted(
                version.volume().getName(),
                SdkHttpUtils.urlEncodeIgnoreSlashes(version.key()),
                requireNonNull(version.versionId()));
    call(
        new ObjectName(version.volume(), version.key(), null)
            .target(SdkHttpMethod.PUT, Map.of("x-amz-copy-source", source)),
        caller,
        call -> {
          call.http().setDoOutput(true);
          call.http().setFixedLengthStreamingMode(0);
          call.http().getOutputStream().close();
          call.awaitSuccess();
        });
  }

  void delete(ObjectName object, boolean bypassGovernance, Caller caller) {
    call(
        object.target(
            SdkHttpMethod.DELETE,
            bypassGovernance ? Map.of("x-amz-bypass-governance-retention", "true") : Map.of()),
        caller,
        GatewayCall::awaitSuccess);
  }

  SalvagedPiece salvage(
      String volume, String file, @Nullable String versionId, long offsetBytes, Caller caller) {
    SalvagedPiece.Builder piece = SalvagedPiece.newBuilder();
    Map<String, String> query =
        new HashMap<>(Map.of("sealgate-salvage", Long.toString(offsetBytes), "x-file", file));
    passIfPresent("x-version", versionId, query::put);
    call(
        new GatewayCall.Target(SdkHttpMethod.GET, volume, "", query, Map.of()),
        caller,
        call -> {
          call.awaitSuccess();
          ByteArrayOutputStream whole = new ByteArrayOutputStream();
          copy(call.http().getInputStream(), whole, call.http().getContentLengthLong());
          piece.mergeFrom(whole.toByteArray());
        });
    return piece.build();
  }

  private void call(GatewayCall.Target target, Caller caller, Work work) {
    GatewayStatus gateway =
        gateways.list().stream()
            .filter(GatewayStatuses.Run::answering)
            .findFirst()
            .orElseThrow(() -> new RequestException(Reason.UNAVAILABLE, "No gateway is running."))
            .status();
    begin(caller.name());
    try (GatewayCall call = GatewayCall.to(gateway, keys.of(caller.tokenId()), target)) {
      work.with(call);
    } catch (IOException e) {
      // Not its message, which may quote the signed address.
      log.warn(
          "A transfer through {} broke off: {}",
          gateway.getInternalS3Url(),
          e.getClass().getName());
      throw new RequestException(
          Reason.UNAVAILABLE, "The gateway could not be reached, or broke off the transfer.");
    } finally {
      end(caller.name());
    }
  }

  private synchronized void begin(String user) {
    if (running.size() >= MOST_AT_ONCE || running.count(user) >= MOST_FOR_A_USER) {
      throw new RequestException(
          Reason.THROTTLED, "Too many transfers are under way; try again when one has ended.");
    }
    running.add(user);
  }

  private synchronized void end(String user) {
    running.remove(user);
  }

  private static void copy(InputStream from, OutputStream to, long lengthBytes) throws IOException {
    if (from.transferTo(to) != lengthBytes) {
      throw new EOFException();
    }
    to.flush();
  }

  private static void passIfPresent(
      String name, @Nullable String value, BiConsumer<String, String> header) {
    if (value != null) {
      header.accept(name, value);
    }
  }

  private static String attachment(String key) {
    String name = key.substring(key.lastIndexOf('/') + 1).replaceAll("[\\p{Cc}\\p{Cf}]", "_");
    return ContentDisposition.attachment()
        .filename(name.isEmpty() ? "object" : name, UTF_8)
        .build()
        .toString();
  }
}
