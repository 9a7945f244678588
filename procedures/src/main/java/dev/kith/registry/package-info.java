/** The list of methods. */
@NullMarked
package dev.kith.registry;

import org.jspecify.annotations.NullMarked;
