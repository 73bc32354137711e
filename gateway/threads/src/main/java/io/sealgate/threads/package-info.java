/** The pool on which S3 requests and SCSI commands run. */
@NullMarked
package io.sealgate.threads;

import org.jspecify.annotations.NullMarked;
