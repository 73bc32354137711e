/** An iSCSI target (RFC 7143) at error recovery level 0. */
@NullMarked
package io.sealgate.iscsi;

import org.jspecify.annotations.NullMarked;
