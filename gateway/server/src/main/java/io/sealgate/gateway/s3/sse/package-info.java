/** S3's server-side encryption: labels for the sealing, and customers' own keys beneath it. */
@NullMarked
package io.sealgate.gateway.s3.sse;

import org.jspecify.annotations.NullMarked;
