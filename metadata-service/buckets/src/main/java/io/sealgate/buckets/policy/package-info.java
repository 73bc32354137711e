/** Reads bucket policies, and judges requests by them. */
@NullMarked
package io.sealgate.buckets.policy;

import org.jspecify.annotations.NullMarked;
