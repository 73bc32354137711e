/** What commands share in talking to a person or a script: output, sizes and failures. */
@NullMarked
package io.sealgate.cli.terminal;

import org.jspecify.annotations.NullMarked;
