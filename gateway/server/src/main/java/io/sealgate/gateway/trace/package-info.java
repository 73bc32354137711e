/** Records volumes' requests for as long as the metadata service asks. */
@NullMarked
package io.sealgate.gateway.trace;

import org.jspecify.annotations.NullMarked;
