/** Role embedders, and the counts and measures of local structure behind them. */
@NullMarked
package dev.kith.embed.structural;

import org.jspecify.annotations.NullMarked;
