/** Sealed copies of the catalog on the backends: taking, keeping and dropping them. */
@NullMarked
package io.sealgate.metadata.checkpoints;

import org.jspecify.annotations.NullMarked;
