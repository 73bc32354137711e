/** The bytes of iSCSI's protocol data units (RFC 7143, section 11), with no session state. */
@NullMarked
package io.sealgate.iscsi.pdu;

import org.jspecify.annotations.NullMarked;
