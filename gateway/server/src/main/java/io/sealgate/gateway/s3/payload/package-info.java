/** Request bodies: decoded, and held to every length, hash and signature that came with them. */
@NullMarked
package io.sealgate.gateway.s3.payload;

import org.jspecify.annotations.NullMarked;
