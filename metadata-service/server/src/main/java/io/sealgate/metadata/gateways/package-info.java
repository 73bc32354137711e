/** Knows which gateways are alive, and calls on them to catch up. */
@NullMarked
package io.sealgate.metadata.gateways;

import org.jspecify.annotations.NullMarked;
