/** Places in the plane that keep the neighbourhoods of an embedding. */
@NullMarked
package dev.kith.embed.layout;

import org.jspecify.annotations.NullMarked;
