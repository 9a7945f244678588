/** The CSR graph and the data that hangs on its nodes and relationships. */
@NullMarked
package dev.kith.graph;

import org.jspecify.annotations.NullMarked;
