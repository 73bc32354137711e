/** Blob reference counts, and when a blob may be deleted. */
@NullMarked
package io.sealgate.metadata.garbage;

import org.jspecify.annotations.NullMarked;
