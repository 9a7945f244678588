/** The speed table: what is timed, against which target, and how. */
@NullMarked
package dev.kith.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
