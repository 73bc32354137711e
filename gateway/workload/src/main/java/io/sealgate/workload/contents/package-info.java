/** Samples written data, to tell what each scheme would make of it. */
@NullMarked
package io.sealgate.workload.contents;

import org.jspecify.annotations.NullMarked;
