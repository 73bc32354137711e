/** Measures what volumes are asked to do, and what sealing costs on this machine. */
@NullMarked
package io.sealgate.workload;

import org.jspecify.annotations.NullMarked;
