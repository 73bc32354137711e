/** The master key and the secrets that it wraps. */
@NullMarked
package io.sealgate.metadata.keys;

import org.jspecify.annotations.NullMarked;
