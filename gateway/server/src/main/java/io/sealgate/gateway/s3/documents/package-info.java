/** S3's XML and headers for settings, to and from the contract's messages. */
@NullMarked
package io.sealgate.gateway.s3.documents;

import org.jspecify.annotations.NullMarked;
