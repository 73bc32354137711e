/** Who calls the admin API, and the words in which each route says who may. */
@NullMarked
package io.sealgate.metadata.access;

import org.jspecify.annotations.NullMarked;
