/** Secrets, and how the rest of the service has them wrapped. */
@NullMarked
package io.sealgate.metadata.keys;

import org.jspecify.annotations.NullMarked;
