/** Objects as front ends see them: the engine joined to the metadata service. */
@NullMarked
package io.sealgate.gateway.store;

import org.jspecify.annotations.NullMarked;
