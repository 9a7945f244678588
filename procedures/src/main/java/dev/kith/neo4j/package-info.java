/** The procedures, and all reading from and writing to Neo4j. */
@NullMarked
package dev.kith.neo4j;

import org.jspecify.annotations.NullMarked;
