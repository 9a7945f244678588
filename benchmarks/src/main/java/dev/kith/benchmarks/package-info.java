/** The {@code bench} command: Kith beside Neo4j Graph Data Science (GDS), in one server. */
@NullMarked
package dev.kith.benchmarks;

import org.jspecify.annotations.NullMarked;
