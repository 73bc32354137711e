/** An HTTP/1.1 server whose handlers block, with back-pressure both ways. Knows nothing of S3. */
@NullMarked
package io.sealgate.gateway.http;

import org.jspecify.annotations.NullMarked;
