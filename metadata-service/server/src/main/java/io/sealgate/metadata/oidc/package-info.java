/** Logging in through an OpenID Connect provider. */
@NullMarked
package io.sealgate.metadata.oidc;

import org.jspecify.annotations.NullMarked;
