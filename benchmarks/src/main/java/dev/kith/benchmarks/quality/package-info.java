/** The quality table: how well embeddings predict node labels. */
@NullMarked
package dev.kith.benchmarks.quality;

import org.jspecify.annotations.NullMarked;
