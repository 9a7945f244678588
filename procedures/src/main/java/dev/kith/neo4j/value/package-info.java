/** Values, names and entities as Neo4j hands them out. */
@NullMarked
package dev.kith.neo4j.value;

import org.jspecify.annotations.NullMarked;
