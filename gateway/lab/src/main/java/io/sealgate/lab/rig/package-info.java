/** The real engine with no deployment around it, and seeded contents to feed it. */
@NullMarked
package io.sealgate.lab.rig;

import org.jspecify.annotations.NullMarked;
