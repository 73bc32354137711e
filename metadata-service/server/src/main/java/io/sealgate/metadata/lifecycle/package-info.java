/** Carries out buckets' lifecycle rules. */
@NullMarked
package io.sealgate.metadata.lifecycle;

import org.jspecify.annotations.NullMarked;
