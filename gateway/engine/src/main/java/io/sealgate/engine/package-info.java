/** The sealing engine: a library that knows nothing of networks, protocols or databases. */
@NullMarked
package io.sealgate.engine;

import org.jspecify.annotations.NullMarked;
