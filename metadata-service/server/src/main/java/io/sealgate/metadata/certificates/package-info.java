/** Certificates that the service issues to gateways, and can take back. */
@NullMarked
package io.sealgate.metadata.certificates;

import org.jspecify.annotations.NullMarked;
