/** The stored Merkle tree: roots, pages and their bytes. */
@NullMarked
package io.sealgate.engine.tree;

import org.jspecify.annotations.NullMarked;
