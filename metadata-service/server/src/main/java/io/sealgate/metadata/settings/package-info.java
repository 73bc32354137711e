/** A bucket's settings, as the admin API shows and changes them. */
@NullMarked
package io.sealgate.metadata.settings;

import org.jspecify.annotations.NullMarked;
