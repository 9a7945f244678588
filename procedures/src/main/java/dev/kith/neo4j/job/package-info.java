/** The procedures of each job, and what it adds to the pipeline. */
@NullMarked
package dev.kith.neo4j.job;

import org.jspecify.annotations.NullMarked;
