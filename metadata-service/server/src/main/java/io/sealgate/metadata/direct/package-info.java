/** What a direct client asks of the service. Unlike a gateway, it is not trusted. */
@NullMarked
package io.sealgate.metadata.direct;

import org.jspecify.annotations.NullMarked;
