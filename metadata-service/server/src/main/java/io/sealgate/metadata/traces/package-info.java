/** Starts and stops the recording of traces, keeps their rows, and serves them as CSV. */
@NullMarked
package io.sealgate.metadata.traces;

import org.jspecify.annotations.NullMarked;
