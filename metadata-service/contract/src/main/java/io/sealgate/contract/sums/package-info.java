/** The arithmetic that workload.proto lays down, for both ends of the contract. */
@NullMarked
package io.sealgate.contract.sums;

import org.jspecify.annotations.NullMarked;
