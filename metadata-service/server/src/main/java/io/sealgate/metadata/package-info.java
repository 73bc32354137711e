/** The metadata service: the trusted half of Sealgate, in front of PostgreSQL. */
@NullMarked
package io.sealgate.metadata;

import org.jspecify.annotations.NullMarked;
