/** Applies each live volume's plaintext policy. */
@NullMarked
package io.sealgate.gateway.plaintext;

import org.jspecify.annotations.NullMarked;
