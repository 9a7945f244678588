/** Community embedders that factorize a function of the adjacency matrix. */
@NullMarked
package dev.kith.embed.factorization;

import org.jspecify.annotations.NullMarked;
