/** Checks the advisor's answers against the real engine. */
@NullMarked
package io.sealgate.benchmarks.advice;

import org.jspecify.annotations.NullMarked;
