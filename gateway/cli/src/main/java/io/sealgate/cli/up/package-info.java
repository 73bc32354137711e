/** The {@code up} command: runs a whole deployment from one data folder, on Linux. */
@NullMarked
package io.sealgate.cli.up;

import org.jspecify.annotations.NullMarked;
