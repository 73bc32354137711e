/**
 * Finds, fetches and verifies checkpoints on backends, with no deployment running. It only reads.
 */
@NullMarked
package io.sealgate.recovery;

import org.jspecify.annotations.NullMarked;
