/** Every use of Neo4j's deprecated, preview and internal API. A new Neo4j version should need changes here only. */
@NullMarked
package dev.kith.neo4j.compat;

import org.jspecify.annotations.NullMarked;
