/** Nodes that are unlike others of their degree. */
@NullMarked
package dev.kith.analysis.anomaly;

import org.jspecify.annotations.NullMarked;
