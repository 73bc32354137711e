/** The command that runs the papers' experiments. */
@NullMarked
package io.sealgate.benchmarks.papers;

import org.jspecify.annotations.NullMarked;
