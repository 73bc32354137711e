/** Runs the engine on its own, with no deployment, to judge files and traces. */
@NullMarked
package io.sealgate.lab;

import org.jspecify.annotations.NullMarked;
