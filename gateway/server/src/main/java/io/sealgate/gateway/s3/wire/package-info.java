/** How S3 spells requests, replies and errors. */
@NullMarked
package io.sealgate.gateway.s3.wire;

import org.jspecify.annotations.NullMarked;
