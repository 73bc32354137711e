/** Puts block volumes behind iSCSI targets, each under a lease from the metadata service. */
@NullMarked
package io.sealgate.gateway.block;

import org.jspecify.annotations.NullMarked;
