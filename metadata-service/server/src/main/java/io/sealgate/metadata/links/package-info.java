/** Addresses that download one object with no login. */
@NullMarked
package io.sealgate.metadata.links;

import org.jspecify.annotations.NullMarked;
