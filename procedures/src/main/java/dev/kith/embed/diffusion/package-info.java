/** Community embedders that spread vectors over the graph. */
@NullMarked
package dev.kith.embed.diffusion;

import org.jspecify.annotations.NullMarked;
