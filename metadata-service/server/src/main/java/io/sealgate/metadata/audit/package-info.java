/** The hash-chained record of who changed what, and of logins. */
@NullMarked
package io.sealgate.metadata.audit;

import org.jspecify.annotations.NullMarked;
