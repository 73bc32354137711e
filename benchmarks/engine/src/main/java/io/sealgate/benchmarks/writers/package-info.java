/** What the direct client costs in each writer mode, against the raw backend. */
@NullMarked
package io.sealgate.benchmarks.writers;

import org.jspecify.annotations.NullMarked;
