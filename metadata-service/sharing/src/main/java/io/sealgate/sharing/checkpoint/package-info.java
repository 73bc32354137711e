/** The parts of a checkpoint that can be judged with no key: its head, and the recovery kit. */
@NullMarked
package io.sealgate.sharing.checkpoint;

import org.jspecify.annotations.NullMarked;
