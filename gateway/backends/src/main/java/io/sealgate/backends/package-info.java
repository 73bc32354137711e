/** The places where blobs are kept: a directory or an S3 bucket. */
@NullMarked
package io.sealgate.backends;

import org.jspecify.annotations.NullMarked;
