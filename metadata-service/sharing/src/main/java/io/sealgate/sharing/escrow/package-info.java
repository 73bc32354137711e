/** An offline key that exists only as shares. */
@NullMarked
package io.sealgate.sharing.escrow;

import org.jspecify.annotations.NullMarked;
