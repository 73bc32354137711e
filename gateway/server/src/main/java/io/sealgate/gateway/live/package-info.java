/**
 * The volumes that this gateway is using: their settings, their meters, and its reports on them.
 */
@NullMarked
package io.sealgate.gateway.live;

import org.jspecify.annotations.NullMarked;
