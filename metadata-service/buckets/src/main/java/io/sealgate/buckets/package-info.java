/** What the settings of buckets and objects mean, for gateways and the service alike. */
@NullMarked
package io.sealgate.buckets;

import org.jspecify.annotations.NullMarked;
