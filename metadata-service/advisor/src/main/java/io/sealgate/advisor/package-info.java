/** Predicts what each scheme and block size would cost a workload. Measures nothing itself. */
@NullMarked
package io.sealgate.advisor;

import org.jspecify.annotations.NullMarked;
