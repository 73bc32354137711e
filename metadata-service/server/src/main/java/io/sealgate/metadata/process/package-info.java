/** The service as a process: checks before the start, the ready file and the parent. */
@NullMarked
package io.sealgate.metadata.process;

import org.jspecify.annotations.NullMarked;
