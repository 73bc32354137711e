/** Replays traces in this process, with no deployment. */
@NullMarked
package io.sealgate.cli.replay;

import org.jspecify.annotations.NullMarked;
