/** Seals volumes again in the background, once their scheme or block size has changed. */
@NullMarked
package io.sealgate.gateway.rewrite;

import org.jspecify.annotations.NullMarked;
