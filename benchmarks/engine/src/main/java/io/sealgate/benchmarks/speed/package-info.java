/** The measures and the report of {@code benchmarks/speed}. */
@NullMarked
package io.sealgate.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
