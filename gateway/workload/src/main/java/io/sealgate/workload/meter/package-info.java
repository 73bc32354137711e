/** Counts one volume's requests, index pages and reuses. */
@NullMarked
package io.sealgate.workload.meter;

import org.jspecify.annotations.NullMarked;
