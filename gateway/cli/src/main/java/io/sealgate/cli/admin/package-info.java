/** The commands that call the admin API. */
@NullMarked
package io.sealgate.cli.admin;

import org.jspecify.annotations.NullMarked;
