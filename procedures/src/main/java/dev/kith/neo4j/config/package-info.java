/** From Cypher maps to checked configurations and projections. */
@NullMarked
package dev.kith.neo4j.config;

import org.jspecify.annotations.NullMarked;
