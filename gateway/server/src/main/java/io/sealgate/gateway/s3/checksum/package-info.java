/** The checksums that S3 clients send. */
@NullMarked
package io.sealgate.gateway.s3.checksum;

import org.jspecify.annotations.NullMarked;
