/** Block volumes: phases, the journal, and the upkeep of tree and space. */
@NullMarked
package io.sealgate.engine.volume;

import org.jspecify.annotations.NullMarked;
