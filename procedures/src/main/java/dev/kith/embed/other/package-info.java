/** Embeddings that are of neither kind by themselves. */
@NullMarked
package dev.kith.embed.other;

import org.jspecify.annotations.NullMarked;
