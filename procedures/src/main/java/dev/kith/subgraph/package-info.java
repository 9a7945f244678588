/** One vector for each group of nodes, from the subgraph that the group induces. */
@NullMarked
package dev.kith.subgraph;

import org.jspecify.annotations.NullMarked;
