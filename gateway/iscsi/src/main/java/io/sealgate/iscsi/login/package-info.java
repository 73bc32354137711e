/** The login phase (RFC 7143, sections 6, 12 and 13): its stages, CHAP, and operational keys. */
@NullMarked
package io.sealgate.iscsi.login;

import org.jspecify.annotations.NullMarked;
