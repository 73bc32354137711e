/** Where a master key can be kept, and the configuration that names those places. */
@NullMarked
package io.sealgate.metadata.keyproviders;

import org.jspecify.annotations.NullMarked;
