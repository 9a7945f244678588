/** The {@code demo} and {@code serve} commands. */
@NullMarked
package dev.kith.sandbox;

import org.jspecify.annotations.NullMarked;
