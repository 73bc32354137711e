package io.sealgate.metadata.settings;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.contract.CorsRule;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One CORS rule. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record CorsSetting(
    @Nullable String id,
    @Nullable List<String> allowedOrigins,
    @Nullable List<String> allowedMethods,
    @Nullable List<String> allowedHeaders,
    @Nullable List<String> exposedHeaders,
    @Nullable Integer maxAgeSeconds) {
  static CorsSetting of(CorsRule rule) {
    return new CorsSetting(
        rule.getId(),
        List.copyOf(rule.getAllowedOriginsList()),
        List.copyOf(rule.getAllowedMethodsList()),
        List.copyOf(rule.getAllowedHeadersList()),
        List.copyOf(rule.getExposedHeadersList()),
        rule.hasMaxAgeSeconds() ? rule.getMaxAgeSeconds() : null);
  }

  CorsRule toMessage() {
    CorsRule.Builder rule =
        CorsRule.newBuilder()
            .setId(requireNonNullElse(id, ""))
            .addAllAllowedOrigins(Lists.given("allowedOrigins", allowedOrigins))
            .addAllAllowedMethods(Lists.given("allowedMethods", allowedMethods))
            .addAllAllowedHeaders(Lists.given("allowedHeaders", allowedHeaders))
            .addAllExposedHeaders(Lists.given("exposedHeaders", exposedHeaders));
    Optional.ofNullable(maxAgeSeconds).ifPresent(rule::setMaxAgeSeconds);
    return rule.build();
  }
}
