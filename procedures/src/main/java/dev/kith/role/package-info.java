/** Role assignments and their explanation in words. */
@NullMarked
package dev.kith.role;

import org.jspecify.annotations.NullMarked;
