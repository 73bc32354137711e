/** Lookups that a gateway remembers, and what makes it safe to answer from them. */
@NullMarked
package io.sealgate.gateway.roots;

import org.jspecify.annotations.NullMarked;
