/** The experiments of Oprea and Reiter. Tables and figures go by their numbers in that paper. */
@NullMarked
package io.sealgate.benchmarks.integrity;

import org.jspecify.annotations.NullMarked;
