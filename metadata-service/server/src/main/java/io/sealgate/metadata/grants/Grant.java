package io.sealgate.metadata.grants;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A grant as the admin API shows it. It names either a user or a group. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Grant(
    String volume,
    @Nullable String user,
    @Nullable String group,
    @Schema(description = "The one object's key. Absent for a grant on the whole volume.")
        @Nullable String file,
    String access,
    @Schema(description = "Whether it hands out no key, even to someone who has a public key.")
        boolean gatewayOnly,
    String grantedBy,
    Instant grantedAt) {}
