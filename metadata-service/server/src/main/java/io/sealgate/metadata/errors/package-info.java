/** Failures that are told to a caller or an operator. */
@NullMarked
package io.sealgate.metadata.errors;

import org.jspecify.annotations.NullMarked;
