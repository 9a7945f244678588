/** Vectors for relationships, one for each edge. */
@NullMarked
package dev.kith.embed.edge;

import org.jspecify.annotations.NullMarked;
