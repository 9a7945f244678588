/** Reads nodes, relationships and properties into memory, and finds the way back to them. */
@NullMarked
package dev.kith.neo4j.projection;

import org.jspecify.annotations.NullMarked;
