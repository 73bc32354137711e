/** What a gateway knows of access keys and their users' rights, and for how long. */
@NullMarked
package io.sealgate.gateway.access;

import org.jspecify.annotations.NullMarked;
