/** One procedure call, and what all calls share: cores, memory and the watchdog. */
@NullMarked
package dev.kith.neo4j.call;

import org.jspecify.annotations.NullMarked;
