/**
 * An iSCSI target (RFC 7143) at error recovery level 0, with one connection to a session. This
 * package holds the state of connections and sessions; unless a class says that it is thread-safe,
 * it belongs to its connection's event loop.
 */
@NullMarked
package io.sealgate.iscsi;

import org.jspecify.annotations.NullMarked;
