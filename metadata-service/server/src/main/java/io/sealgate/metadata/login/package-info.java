/** Passwords, and logging in with them. */
@NullMarked
package io.sealgate.metadata.login;

import org.jspecify.annotations.NullMarked;
