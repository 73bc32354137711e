/** The catalog keys, which the master key seals and which wrap every secret in PostgreSQL. */
@NullMarked
package io.sealgate.metadata.keyring;

import org.jspecify.annotations.NullMarked;
