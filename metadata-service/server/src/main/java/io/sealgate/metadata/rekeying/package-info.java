/** New versions of a volume's key, what the old ones still protect, and their end. */
@NullMarked
package io.sealgate.metadata.rekeying;

import org.jspecify.annotations.NullMarked;
