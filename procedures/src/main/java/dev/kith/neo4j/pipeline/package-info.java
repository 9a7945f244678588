/** What every mode of every job goes through. */
@NullMarked
package dev.kith.neo4j.pipeline;

import org.jspecify.annotations.NullMarked;
