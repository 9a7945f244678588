/** Hands results out as rows, or stores them as properties. */
@NullMarked
package dev.kith.neo4j.output;

import org.jspecify.annotations.NullMarked;
