/** Graphs to try Kith on: read from CSV or generated, then loaded over Bolt. */
@NullMarked
package dev.kith.sandbox.graph;

import org.jspecify.annotations.NullMarked;
