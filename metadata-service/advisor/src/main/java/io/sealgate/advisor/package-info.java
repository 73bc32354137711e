/** Predicts what each scheme, block size and plaintext threshold would make of a workload. */
@NullMarked
package io.sealgate.advisor;

import org.jspecify.annotations.NullMarked;
