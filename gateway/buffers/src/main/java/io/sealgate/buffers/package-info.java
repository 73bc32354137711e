/** Netty buffers that leave no plaintext behind. */
@NullMarked
package io.sealgate.buffers;

import org.jspecify.annotations.NullMarked;
