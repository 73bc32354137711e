/** Garbage collections: the runs that find what reference counts alone cannot free. */
@NullMarked
package io.sealgate.metadata.gc;

import org.jspecify.annotations.NullMarked;
