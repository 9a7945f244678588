/** Pictures of embeddings, as SVG. */
@NullMarked
package dev.kith.analysis.plot;

import org.jspecify.annotations.NullMarked;
