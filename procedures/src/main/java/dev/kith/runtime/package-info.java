/** Parallel loops, progress, cancellation, seeds and the memory budget. */
@NullMarked
package dev.kith.runtime;

import org.jspecify.annotations.NullMarked;
