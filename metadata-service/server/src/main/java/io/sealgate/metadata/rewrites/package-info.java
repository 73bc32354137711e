/** Hands the jobs that seal volumes again to gateways, a step at a time. */
@NullMarked
package io.sealgate.metadata.rewrites;

import org.jspecify.annotations.NullMarked;
