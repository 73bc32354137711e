/** The seam between the engine and untrusted storage. */
@NullMarked
package io.sealgate.engine.blob;

import org.jspecify.annotations.NullMarked;
