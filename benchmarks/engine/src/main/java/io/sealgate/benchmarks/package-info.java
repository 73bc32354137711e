/** Experiments and benchmarks that drive the engine directly. Not part of the product. */
@NullMarked
package io.sealgate.benchmarks;

import org.jspecify.annotations.NullMarked;
