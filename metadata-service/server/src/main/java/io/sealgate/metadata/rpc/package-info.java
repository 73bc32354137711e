/** The gRPC server that gateways call. */
@NullMarked
package io.sealgate.metadata.rpc;

import org.jspecify.annotations.NullMarked;
