/** The {@code sealgate} program: its commands, and how their failures become exit statuses. */
@NullMarked
package io.sealgate.cli;

import org.jspecify.annotations.NullMarked;
