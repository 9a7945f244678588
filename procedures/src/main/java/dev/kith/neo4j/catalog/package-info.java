/** Named graphs: their procedures, the Cypher projection, and the nodes deleted since. */
@NullMarked
package dev.kith.neo4j.catalog;

import org.jspecify.annotations.NullMarked;
