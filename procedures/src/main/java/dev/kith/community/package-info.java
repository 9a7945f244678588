/** Community assignments and their quality. */
@NullMarked
package dev.kith.community;

import org.jspecify.annotations.NullMarked;
