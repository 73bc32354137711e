/** A gateway's share of a garbage collection: compacting, and listing backends for orphans. */
@NullMarked
package io.sealgate.gateway.gc;

import org.jspecify.annotations.NullMarked;
