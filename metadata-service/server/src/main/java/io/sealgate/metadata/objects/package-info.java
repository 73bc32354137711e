/** Reading the namespace: lookups and listings. */
@NullMarked
package io.sealgate.metadata.objects;

import org.jspecify.annotations.NullMarked;
