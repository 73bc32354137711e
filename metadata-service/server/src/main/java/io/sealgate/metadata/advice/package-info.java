/** Gathers what the advisor needs to know of a volume, and serves its advice. */
@NullMarked
package io.sealgate.metadata.advice;

import org.jspecify.annotations.NullMarked;
