/** What both tables share: the plugins, the graphs and the output format. */
@NullMarked
package dev.kith.benchmarks.setup;

import org.jspecify.annotations.NullMarked;
