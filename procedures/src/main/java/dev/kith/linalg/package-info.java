/** Dense and sparse algebra over matrices held as one float array per row. */
@NullMarked
package dev.kith.linalg;

import org.jspecify.annotations.NullMarked;
