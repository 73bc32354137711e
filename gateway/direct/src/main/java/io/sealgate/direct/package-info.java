/**
 * Reads and writes files with the user's own key, past every gateway. Start at {@link
 * io.sealgate.direct.DirectClient}.
 */
@NullMarked
package io.sealgate.direct;

import org.jspecify.annotations.NullMarked;
