/** Users, their S3 access keys and their API tokens. */
@NullMarked
package io.sealgate.metadata.users;

import org.jspecify.annotations.NullMarked;
