/** A SCSI disk on a block device, for any transport. */
@NullMarked
package io.sealgate.scsi;

import org.jspecify.annotations.NullMarked;
