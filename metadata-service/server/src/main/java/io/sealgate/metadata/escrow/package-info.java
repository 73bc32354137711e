/** The offline key that is a principal of every key object. */
@NullMarked
package io.sealgate.metadata.escrow;

import org.jspecify.annotations.NullMarked;
