/** The gateway process: its options, and how its parts are put together. */
@NullMarked
package io.sealgate.gateway;

import org.jspecify.annotations.NullMarked;
