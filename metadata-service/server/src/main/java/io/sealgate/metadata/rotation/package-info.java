/** Replacing the master key while every replica goes on serving. */
@NullMarked
package io.sealgate.metadata.rotation;

import org.jspecify.annotations.NullMarked;
