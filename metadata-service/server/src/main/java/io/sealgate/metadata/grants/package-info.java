/** Sharing volumes with users and groups. */
@NullMarked
package io.sealgate.metadata.grants;

import org.jspecify.annotations.NullMarked;
