/** Integrity events. */
@NullMarked
package io.sealgate.metadata.events;

import org.jspecify.annotations.NullMarked;
