/** Traces of requests, and how they are read from CSV. */
@NullMarked
package io.sealgate.lab.trace;

import org.jspecify.annotations.NullMarked;
