/** What it costs to keep statistics. */
@NullMarked
package io.sealgate.benchmarks.statistics;

import org.jspecify.annotations.NullMarked;
