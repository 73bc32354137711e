/** OpenPGP, in the forms that GnuPG 2.2 and later read and write. */
@NullMarked
package io.sealgate.sharing.pgp;

import org.jspecify.annotations.NullMarked;
