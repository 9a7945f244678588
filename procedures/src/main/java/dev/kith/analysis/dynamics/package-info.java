/** Roles over time. */
@NullMarked
package dev.kith.analysis.dynamics;

import org.jspecify.annotations.NullMarked;
