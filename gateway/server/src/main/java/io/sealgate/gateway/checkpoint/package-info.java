/** Stores checkpoints, and shows the metadata service what a rolled-back database would lack. */
@NullMarked
package io.sealgate.gateway.checkpoint;

import org.jspecify.annotations.NullMarked;
