/** Sealing objects as they stream in, and verifying them as they stream out. */
@NullMarked
package io.sealgate.engine.object;

import org.jspecify.annotations.NullMarked;
