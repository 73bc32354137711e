/** Transactions, locks and outages. */
@NullMarked
package io.sealgate.metadata.database;

import org.jspecify.annotations.NullMarked;
