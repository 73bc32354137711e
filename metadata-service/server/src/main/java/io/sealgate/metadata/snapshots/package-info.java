/** Snapshots of block volumes, and the blobs that they keep from being freed. */
@NullMarked
package io.sealgate.metadata.snapshots;

import org.jspecify.annotations.NullMarked;
