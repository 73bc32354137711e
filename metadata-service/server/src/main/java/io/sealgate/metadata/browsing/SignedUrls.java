package io.sealgate.metadata.browsing;

import io.sealgate.metadata.users.AccessKey;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4FamilyHttpSigner;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** Presigns S3 requests with V4. */
public final class SignedUrls {
  private static final Pattern DOT_SEGMENT = Pattern.compile("(^|/)\\.\\.?(/|\\z)");

  private SignedUrls() {}

  /** For a browser: it saves the object and does not show it, and no cache outlasts a revoke. */
  public static String download(
      String gatewayUrl, AccessKey signer, ObjectName object, Duration validity) {
    Map<String, String> query = new TreeMap<>(object.target(SdkHttpMethod.GET, Map.of()).query());
    query.put("response-content-disposition", "attachment");
    query.put("response-cache-control", "no-store");
    URI url =
        of(
            gatewayUrl,
            signer,
            new GatewayCall.Target(
                SdkHttpMethod.GET, object.volume().getName(), object.key(), query, Map.of()),
            validity);
    // Browsers resolve such segments away, but leave an escaped slash, which signs as a slash does.
    String path =
        DOT_SEGMENT.matcher(object.key()).find()
            ? "/" + url.getRawPath().substring(1).replace("/", "%2F")
            : url.getRawPath();
    return url.getScheme() + "://" + url.getRawAuthority() + path + "?" + url.getRawQuery();
  }

  /** The target's headers are signed, and must be sent along. */
  static URI of(String gatewayUrl, AccessKey signer, GatewayCall.Target target, Duration validity) {
    SdkHttpRequest.Builder request =
        SdkHttpRequest.builder()
            .method(target.method())
            .uri(URI.create(gatewayUrl))
            .encodedPath(
                "/" + target.bucket() + "/" + SdkHttpUtils.urlEncodeIgnoreSlashes(target.key()));
    target.query().forEach(request::putRawQueryParameter);
    target.headers().forEach(request::putHeader);
    return AwsV4HttpSigner.create()
        .sign(signing ->
            signing
                .identity(AwsCredentialsIdentity.create(signer.id(), signer.secret().revealText()))
                .request(request.build())
                .putProperty(AwsV4HttpSigner.REGION_NAME, "us-east-1")
                .putProperty(AwsV4FamilyHttpSigner.SERVICE_SIGNING_NAME, "s3")
                .putProperty(
                    AwsV4FamilyHttpSigner.AUTH_LOCATION,
                    AwsV4FamilyHttpSigner.AuthLocation.QUERY_STRING)
                .putProperty(AwsV4FamilyHttpSigner.EXPIRATION_DURATION, validity)
                .putProperty(AwsV4FamilyHttpSigner.PAYLOAD_SIGNING_ENABLED, false)
                .putProperty(AwsV4FamilyHttpSigner.DOUBLE_URL_ENCODE, false)
                .putProperty(AwsV4FamilyHttpSigner.NORMALIZE_PATH, false))
        .request()
        .getUri();
  }
}
