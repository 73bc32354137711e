/** Epochs, their keys, and the four ways to seal a block. */
@NullMarked
package io.sealgate.engine.seal;

import org.jspecify.annotations.NullMarked;
