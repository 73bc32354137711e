/** Replays a trace on the real engine, and on a disk that seals nothing. */
@NullMarked
package io.sealgate.lab.replay;

import org.jspecify.annotations.NullMarked;
