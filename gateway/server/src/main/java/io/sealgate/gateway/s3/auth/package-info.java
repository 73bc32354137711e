/** Signature Version 4, in headers, queries and chunks. */
@NullMarked
package io.sealgate.gateway.s3.auth;

import org.jspecify.annotations.NullMarked;
