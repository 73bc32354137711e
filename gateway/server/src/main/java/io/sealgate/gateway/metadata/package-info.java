/** The gateway's connection to the metadata service. */
@NullMarked
package io.sealgate.gateway.metadata;

import org.jspecify.annotations.NullMarked;
