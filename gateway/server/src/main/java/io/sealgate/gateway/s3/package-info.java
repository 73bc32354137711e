/** The S3 front end: parse, authenticate, look up, authorise, then one class for each family. */
@NullMarked
package io.sealgate.gateway.s3;

import org.jspecify.annotations.NullMarked;
