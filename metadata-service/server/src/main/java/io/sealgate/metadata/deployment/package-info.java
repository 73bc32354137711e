/** The deployment's identity, and making or opening it at start. */
@NullMarked
package io.sealgate.metadata.deployment;

import org.jspecify.annotations.NullMarked;
