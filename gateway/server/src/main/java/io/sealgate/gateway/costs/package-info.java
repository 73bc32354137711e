/** Times the schemes when the metadata service asks, for its advisor. */
@NullMarked
package io.sealgate.gateway.costs;

import org.jspecify.annotations.NullMarked;
