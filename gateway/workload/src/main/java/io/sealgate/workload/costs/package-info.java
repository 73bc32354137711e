/** Times the engine's steps on this machine. */
@NullMarked
package io.sealgate.workload.costs;

import org.jspecify.annotations.NullMarked;
