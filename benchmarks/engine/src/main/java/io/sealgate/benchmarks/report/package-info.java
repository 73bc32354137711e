/** Tables and charts, and their places in the documentation. */
@NullMarked
package io.sealgate.benchmarks.report;

import org.jspecify.annotations.NullMarked;
