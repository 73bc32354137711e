/** Key objects and signatures on roots: what the service, gateways and direct clients agree on. */
@NullMarked
package io.sealgate.sharing;

import org.jspecify.annotations.NullMarked;
