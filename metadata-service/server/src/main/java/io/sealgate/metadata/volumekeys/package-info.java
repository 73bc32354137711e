/** The versions of each volume's key, and the key objects that hand them to principals. */
@NullMarked
package io.sealgate.metadata.volumekeys;

import org.jspecify.annotations.NullMarked;
