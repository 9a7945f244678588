/** Which node of one graph is which node of another. */
@NullMarked
package dev.kith.analysis.alignment;

import org.jspecify.annotations.NullMarked;
