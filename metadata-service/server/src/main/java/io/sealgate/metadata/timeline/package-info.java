/** Incarnations, and noticing that the database has gone back in time. */
@NullMarked
package io.sealgate.metadata.timeline;

import org.jspecify.annotations.NullMarked;
