/** The procedures that are no job with modes. */
@NullMarked
package dev.kith.neo4j.question;

import org.jspecify.annotations.NullMarked;
