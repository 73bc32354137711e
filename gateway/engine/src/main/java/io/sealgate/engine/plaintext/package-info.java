/** Decides which decrypted blocks stay in memory, and keeps them. */
@NullMarked
package io.sealgate.engine.plaintext;

import org.jspecify.annotations.NullMarked;
