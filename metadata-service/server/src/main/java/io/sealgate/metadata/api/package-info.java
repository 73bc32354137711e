/** What all routes of the admin API share: authentication, errors and the description. */
@NullMarked
package io.sealgate.metadata.api;

import org.jspecify.annotations.NullMarked;
