/** The nodes that are most like a given one. */
@NullMarked
package dev.kith.analysis.similarity;

import org.jspecify.annotations.NullMarked;
