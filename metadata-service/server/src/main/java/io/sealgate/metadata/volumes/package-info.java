/** Volumes, their keys and their statistics. */
@NullMarked
package io.sealgate.metadata.volumes;

import org.jspecify.annotations.NullMarked;
