/** Writers and their batches: every change to an object or an upload. */
@NullMarked
package io.sealgate.metadata.commits;

import org.jspecify.annotations.NullMarked;
