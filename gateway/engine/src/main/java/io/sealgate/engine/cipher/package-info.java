/** Cipher modes over the JDK's AES, which has the processor's instructions behind it. */
@NullMarked
package io.sealgate.engine.cipher;

import org.jspecify.annotations.NullMarked;
