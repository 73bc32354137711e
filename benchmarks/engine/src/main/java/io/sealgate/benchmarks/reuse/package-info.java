/** The experiments of the paper on reuse distance. */
@NullMarked
package io.sealgate.benchmarks.reuse;

import org.jspecify.annotations.NullMarked;
