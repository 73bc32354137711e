/** Where verified pages come from: memory, the local index or the backend. */
@NullMarked
package io.sealgate.engine.index;

import org.jspecify.annotations.NullMarked;
