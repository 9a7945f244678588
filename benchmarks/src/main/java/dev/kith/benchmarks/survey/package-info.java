/** Kith against its own promises: every procedure's time, heap and scaling, and the main job at scale. */
@NullMarked
package dev.kith.benchmarks.survey;

import org.jspecify.annotations.NullMarked;
