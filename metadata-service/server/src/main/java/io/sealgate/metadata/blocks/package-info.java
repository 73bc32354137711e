/** What a gateway does to a block volume: hold its lease, and move its root. */
@NullMarked
package io.sealgate.metadata.blocks;

import org.jspecify.annotations.NullMarked;
