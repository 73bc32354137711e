/** Advice for a folder or a disk image, before anything is uploaded. */
@NullMarked
package io.sealgate.lab.analysis;

import org.jspecify.annotations.NullMarked;
