/** The memory budget, and its shares. */
@NullMarked
package io.sealgate.gateway.memory;

import org.jspecify.annotations.NullMarked;
