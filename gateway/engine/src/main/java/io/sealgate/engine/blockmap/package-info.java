/** Where each block of a volume lies and how it was sealed: the tree, deltas and their format. */
@NullMarked
package io.sealgate.engine.blockmap;

import org.jspecify.annotations.NullMarked;
