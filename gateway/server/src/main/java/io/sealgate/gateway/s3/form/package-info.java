/** Uploads from browsers' POST forms. */
@NullMarked
package io.sealgate.gateway.s3.form;

import org.jspecify.annotations.NullMarked;
