/** What volumes hold, and how they have been used over time. */
@NullMarked
package io.sealgate.metadata.statistics;

import org.jspecify.annotations.NullMarked;
