/** The program behind {@code sealgate recover}: from a checkpoint to a database. */
@NullMarked
package io.sealgate.metadata.recovery;

import org.jspecify.annotations.NullMarked;
